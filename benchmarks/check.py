"""Times `retold index` and `retold check` as whole commands: `python benchmarks/check.py SOURCES [--times 10]`.

SOURCES is a folder of books as `.txt` files. `--times` also indexes that many copies of it, each with some
consonants exchanged, so that they count as other text.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from retold.formats.plain import read_text

# A child starts with its parent's peak memory, so a small process goes between.
RELAY = """
import resource, subprocess, sys, time
start = time.time(); subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.time() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""
CONSONANTS = b"bcdgklmprv"


def timed(name: str, *arguments: str | Path) -> None:
    command = [
        sys.executable,
        "-c",
        RELAY,
        str(Path(sys.executable).with_name("retold")),
        *map(str, arguments),
    ]
    wall, cpu, megabytes = map(float, subprocess.check_output(command).split())
    print(f"| {name} | {wall:.1f} | {cpu:.1f} | {megabytes:,.0f} |", flush=True)


def excerpt(book: Path, count: int) -> list[str]:
    return read_text(book).split()[1000 : 1000 + count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("--times", type=int, default=1)
    options, rng = parser.parse_args(), random.Random(0)
    books = sorted(options.sources.rglob("*.txt"))
    long = rng.sample([book for book in books if book.stat().st_size > 100_000], 302)
    with TemporaryDirectory() as name:
        folder = Path(name)
        index, document, added, essays = (
            folder / part for part in ("index", "document.txt", "added.txt", "essays")
        )
        # Words in reverse order match nothing, so the document is new but for ten planted passages.
        own = excerpt(long[0], 8000)[::-1]
        parts = [own[800 * n : 800 * n + 800] + excerpt(long[n + 1], 200) for n in range(10)]
        document.write_text(" ".join(word for part in parts for word in part))
        added.write_text(" ".join(excerpt(long[1], 15_000)[::-1]))
        essays.mkdir()
        texts = [excerpt(book, 2000) for book in long[2:]]
        for number, text in enumerate(texts):
            if number % 3 == 0:
                text[500:800] = [word for word in texts[number + 1][900:1250] if rng.random() < 0.86][:300]
            (essays / f"{number}.txt").write_text(" ".join(text))

        print("| Work | Seconds | CPU seconds | Peak MB of a process |\n|---|---|---|---|")
        timed("Two short essays, first run", "check", essays / "0.txt", essays / "1.txt")
        timed("Two short essays", "check", essays / "0.txt", essays / "1.txt")
        timed(
            "300 essays against each other, with the report",
            "check",
            essays,
            "--html",
            folder / "report.html",
        )
        timed(f"Indexing {len(books):,} sources", "index", options.sources, "--index", index)
        timed("Adding one file", "index", options.sources, added, "--index", index)
        timed("Checking 10,000 words", "check", document, "--index", index)
        if options.times > 1:
            (folder / "copies").mkdir()
            for copy in range(1, options.times):
                table = bytes.maketrans(CONSONANTS, bytes(rng.sample(CONSONANTS, len(CONSONANTS))))
                for number, book in enumerate(books):
                    (folder / "copies" / f"{copy}-{number}.txt").write_bytes(
                        book.read_bytes().translate(table)
                    )
            larger = folder / "larger"
            timed(
                f"Indexing {options.times} times as much",
                "index",
                options.sources,
                folder / "copies",
                "--index",
                larger,
            )
            timed("Checking 10,000 words against that", "check", document, "--index", larger)


if __name__ == "__main__":
    main()
