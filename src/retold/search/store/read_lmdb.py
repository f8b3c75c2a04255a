"""A program that prints the index of format 1 or 2 in the folder that it is given, as lines of JSON.

The first is its catalogue, which is empty if it has none. Each of the others has a source, in the order of their paths.
It runs by itself because LMDB kills the process that reads a damaged file.
"""

import json
import sys
from pathlib import Path
from typing import Any

import lmdb


def main(folder: str) -> None:
    with lmdb.open(folder, readonly=True, lock=False) as store, store.begin() as transaction:
        if Path(folder, "data.mdb").stat().st_size % store.stat()["psize"]:
            sys.exit("cut short")
        stored = transaction.get(b"retold catalogue")
        catalogue: Any = (
            json.loads(stored) if stored else {"foreign": True} if store.stat()["entries"] else {}
        )
        entries = sorted(catalogue.pop("entries", []))
        print(json.dumps(catalogue))
        for path, stamp, segment, start, stop in entries:
            if (content := transaction.get(f"text {segment} {start}".encode())) is None:
                sys.exit("a text is missing")
            text = str(content, "utf-8", "surrogatepass")
            pages, notes = json.loads(transaction.get(f"pages {segment} {start}".encode(), b"[[], []]"))
            print(json.dumps([path, stamp, stop - start, text, pages, notes]))


if __name__ == "__main__":
    main(sys.argv[1])
