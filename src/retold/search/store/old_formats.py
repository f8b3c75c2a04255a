"""Converting an index of format 1 or 2, which was an LMDB store. Postings are made anew from its texts."""

import json
import subprocess
import sys
from pathlib import Path

from retold.errors import RetoldError
from retold.files.documents import Document
from retold.search.fingerprints import BLOCK
from retold.search.store.catalogue import unknown_format
from retold.search.store.damage import damaged
from retold.search.store.index import Entry, Index, Origin
from retold.search.store.writer import Source, changing

FILES = ("data.mdb", "lock.mdb")


def convert(folder: Path, index: Index) -> None:
    """Fill an empty index from the old one in a folder, which is only read."""
    from tqdm import tqdm  # slow to import, and most checks never get here

    command = [sys.executable, "-P", str(Path(__file__).with_name("read_lmdb.py")), str(folder)]
    unreadable = damaged(folder, f"{FILES[0]} is cut short or corrupt")
    with index.catalogue.explained():
        (folder / FILES[0]).open("rb").close()  # so that a lack of permission is not taken for damage
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as reader:
        assert reader.stdout
        lines = (json.loads(line) for line in reader.stdout if line.endswith(b"\n"))
        if (catalogue := next(lines, None)) is None:
            raise unreadable
        if not catalogue:  # its first update never finished
            return
        if "foreign" in catalogue:
            raise RetoldError(f"{folder}: holds another program's data; choose another folder")
        if catalogue.get("format") not in (1, 2):
            raise unknown_format(folder, catalogue.get("format"))
        with changing(index) as writer:
            index.contents.failures = catalogue.get("failures", {})
            bar = tqdm(lines, "Converting the index", leave=False, unit="file", disable=None, delay=1)
            for path, stamp, places, text, pages, notes in bar:
                if len(text) // BLOCK + 1 != places:
                    raise unreadable
                warnings = catalogue.get("warnings", {}).get(path, ())
                source = Source.of(Document(path, text, pages, warnings, notes))
                writer.add(source._replace(entry=_stamped(source.entry, stamp, catalogue["format"])))
            if reader.wait():
                raise unreadable


def _stamped(entry: Entry, stamp: str, version: int) -> Entry:
    """An old stamp has a file's size and two times, or the size and checksum of an archive's member.

    Format 2 put a 2 before these, and "ocr" after. What format 1 read has no pages and warnings, so it gets no
    stamp, and the next update reads it again.
    """
    fields = stamp.removesuffix(" ocr").split()
    is_current = version == 2 and (len(fields) == 4 or ".zip" in entry.path.lower()) and fields[:1] == ["2"]
    fields = fields[is_current:]
    origin = Origin(int(fields[0]), int(fields[1]) // 1000, 0) if len(fields) == 3 else None
    return entry._replace(stamp=" ".join(fields) * is_current, ocr=stamp.endswith(" ocr"), origin=origin)
