"""Measures a large archive of essays: `python benchmarks/archive.py BOOKS [--essays N] [--words N]`.

The essays are cut from the `.txt` files below BOOKS, and no two share text unless the books do. Memory is the peak
of the command and all its processes together, sampled ten times a second.
"""

import argparse
import csv
import resource
import subprocess
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from inputs import Inputs

from retold.files.pairs import text_files
from retold.files.plain import read_text

RETOLD = Path(sys.executable).with_name("retold")
CLASS = 100


def row(name: str, *arguments: object) -> None:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started, before, peak = time.time(), cpu(), 0
    command = psutil.Popen([RETOLD, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while command.poll() is None:
        with suppress(psutil.Error):
            processes = command, *command.children(recursive=True)
            peak = max(peak, sum(each.memory_info().rss for each in processes))
        time.sleep(0.1)
    if command.returncode:
        sys.exit(f"{name}: failed")
    print(f"| {name} | {time.time() - started:.1f} | {cpu() - before:.1f} | {peak / 1e6:,.0f} |", flush=True)


def megabytes(folder: Path) -> str:
    return f"{sum(each.stat().st_size for each in folder.rglob('*') if each.is_file()) / 1e6:,.0f} MB"


def measure(inputs: Inputs, essays: int, size: int) -> None:
    """Each essay of the class takes an edited passage from one in the archive, and is otherwise new."""
    folder, runs, taken = inputs.folder, inputs.runs(size), {}
    for number, words in enumerate(islice(runs, essays)):
        path = inputs.write(f"archive/{number // 1000:04}/{number}.txt", words)
        if number % (essays // CLASS) == 0:
            taken[path.resolve()] = words[size // 5 : size // 2]
    planted, spans = {}, {}
    for number, (source, passage) in enumerate(taken.items()):
        own = next(runs)[::-1]  # words in reverse order match nothing
        own[100 : 100 + len(passage)] = inputs.edited(passage)
        planted[path := inputs.write(f"class/{number}.txt", own)] = source
        spans[path] = len(" ".join(own[:100])), len(" ".join(own[: 100 + len(passage)]))

    archive, index, table = folder / "archive", ("--index", folder / "index"), folder / "class.csv"
    print("| Command | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|")
    subprocess.run(
        [RETOLD, "check", folder / "class"], capture_output=True, check=True
    )  # compiles the kernels
    row(f"`index`, {essays:,} essays of {size:,} words, {megabytes(archive)}", "index", archive, *index)
    added = inputs.write("archive/0000/added.txt", next(runs))
    row("`index`, naming one new file", "index", added, *index)
    row("`index`, the whole folder again", "index", archive, *index)
    row("`check`, one essay", "check", next(iter(planted)), *index)
    row(f"`check`, a class of {len(planted)}", "check", folder / "class", "--class", "--csv", table, *index)
    row("`index --verify`", "index", "--verify", *index)
    row("`index --drop`, one essay", "index", "--drop", next(iter(taken)), *index)

    with table.open(encoding="utf-8-sig") as file:
        matches = [(Path(each["path"]), each) for each in csv.DictReader(file) if each["source"]]
    matches = [
        (path, each) for path, each in matches if Path(each["source"]) not in planted
    ]  # not classmates
    traced = {path for path, each in matches if Path(each["source"]) == planted[path]}
    found = {
        path
        for path, each in matches
        if spans[path][0] < int(each["end"]) and int(each["start"]) < spans[path][1]
    }
    stray = [
        each
        for path, each in matches
        if int(each["end"]) <= spans[path][0] or spans[path][1] <= int(each["start"])
    ]
    print(f"\nThe index takes {megabytes(folder / 'index')}.")
    print(
        f"Of {len(planted)} planted passages, {len(found)} were found, and {len(traced)} traced to their essay."
    )
    print(
        f"Other passages from the archive: {len(stray)}.",
        *(each["excerpt"] for each in stray[:5]),
        sep="\n  ",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("--essays", type=int, default=100_000)
    parser.add_argument("--words", type=int, default=500)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        books = [read_text(path) for path in text_files(options.books)]
        measure(Inputs(books, Path(folder)), options.essays, options.words)


if __name__ == "__main__":
    main()
