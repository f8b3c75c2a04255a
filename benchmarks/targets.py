"""The four targets for speed, and what `sim_text` finds beside Retold: `python benchmarks/targets.py [PART...]`.

It takes about a minute. It needs Debian's `similarity-tester`, and RETOLD_MIRROR must name a folder with
`modern-reuse.tar.xz` and `pan13-text-alignment.tar.xz`. Times are medians, and the sides of a ratio take turns.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tarfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from measuring import RETOLD, Cost, cost, heading, line

import retold
from retold.studies.checking.material import is_held_out
from retold.text.words import words

CLASS, TEMPLATE_CLASS, TEMPLATE_PARTS, PART_WORDS, PLANTED_WORDS = 900, 100, 6, 50, 150
SIM_TEXT = "sim_text", "-r", "8"


class Bench:
    def __init__(self, mirror: Path, folder: Path, repeats: int) -> None:
        self.mirror, self.folder, self.repeats = mirror, folder, repeats
        self.unpack("modern-reuse", ".jsonl")
        honest = self.rows("honest")
        self.essays = [each["text"] for each in honest if each["kind"] == "learner"][-CLASS:]
        self.handout = " ".join(each["text"] for each in honest[-5:]).split()
        self.page = "--html", folder / "report.html"
        cost(RETOLD, "check", "--example", *self.page)  # compiles the kernels

    def unpack(self, corpus: str, wanted: str) -> None:
        with tarfile.open(self.mirror / f"{corpus}.tar.xz") as archive:
            members = (each for each in archive if re.search(wanted, each.name))
            archive.extractall(self.folder, members, filter="data")

    def rows(self, name: str) -> list[dict[str, Any]]:
        content = (self.folder / f"modern-reuse/{name}.jsonl").read_bytes()
        return [json.loads(each) for each in content.splitlines()]

    def write(self, texts: Iterable[str]) -> list[Path]:
        """Files in a new folder."""
        folder, paths = Path(mkdtemp(dir=self.folder)), []
        for number, text in enumerate(texts):
            paths.append(folder / f"{number:04}.txt")
            paths[-1].write_text(text, "utf-8")
        return paths

    def in_turn(self, *runs: Callable[[], Cost]) -> list[float]:
        """The median CPU seconds of each."""
        rounds = [[run().cpu for run in runs] for _ in range(self.repeats)]
        return [median(each) for each in zip(*rounds, strict=True)]


def real_class(bench: Bench) -> None:
    paths = bench.write(bench.essays)
    ours, theirs = bench.in_turn(
        partial(cost, RETOLD, "check", paths[0].parent), partial(cost, *SIM_TEXT, *paths)
    )
    name = f"A class of {CLASS} essays, {sum(len(words(each)) for each in bench.essays):,} words"
    line(name, f"{ours:.2f} against {theirs:.3f}: {ours / theirs:.0f}×", "60× `sim_text -r 8`")


def first_check(bench: Bench) -> None:
    caches = [mkdtemp(dir=bench.folder) for _ in range(bench.repeats)]
    check = partial(cost, RETOLD, "check", "--example", *bench.page)
    first, later = bench.in_turn(lambda: check(NUMBA_CACHE_DIR=caches.pop()), check)
    line(
        "The first check, with its report",
        f"{first:.2f} against {later:.2f}: {first / later:.1f}×",
        "4× a later one",
    )


def template(bench: Bench) -> None:
    """Each answers six questions that all have."""

    def filled(essay: list[str]) -> Iterable[str]:
        size = len(essay) // TEMPLATE_PARTS + 1
        for part in range(TEMPLATE_PARTS):
            yield " ".join(bench.handout[part * PART_WORDS :][:PART_WORDS])
            yield " ".join(essay[part * size :][:size])

    paths = bench.write("\n\n".join(filled(each.split())) for each in bench.essays[:TEMPLATE_CLASS])
    (spent,) = bench.in_turn(partial(cost, RETOLD, "check", paths[0].parent, *bench.page))
    line(f"{TEMPLATE_CLASS} essays that share a template, with the report", f"{spent:.2f}", 3)


def align(bench: Bench) -> None:
    bench.unpack("pan13-text-alignment", r"test-corpus[^/]*/(pairs|src|susp)")
    corpus = next(bench.folder.glob("pan13*test-corpus*"))
    pairs, folders = (corpus / "pairs").read_text().splitlines(), (corpus / "src", corpus / "susp")
    (few,) = bench.write(["\n".join(pairs[::100])])
    cost(RETOLD, "align", few, *folders, bench.folder / "few")  # compiles the kernels
    spent = cost(RETOLD, "align", corpus / "pairs", *folders, bench.folder / "aligned")
    line(f"`align` on PAN13's test set, {len(pairs):,} pairs, once", f"{spent.cpu:.1f}", 12)


def finds(bench: Bench) -> None:
    """The start of a text is put in an honest essay, and sought among all the originals. None was trained on."""
    rewrites = [each for each in bench.rows("rewrites") if is_held_out(each["group"])]
    pairs = list({each["group"]: each for each in random.Random(0).sample(rewrites, len(rewrites))}.values())
    sources = bench.write(each["original"] for each in pairs)
    heading(
        f"In {len(pairs)} essays",
        "Program",
        "Of its words, put down to its source",
        "Words put down to another",
    )
    for name, side in (("A copied passage", "original"), ("A rewritten passage", "rewritten")):
        passages = [" ".join(each[side].split()[:PLANTED_WORDS]) for each in pairs]
        essays = bench.write(
            map("{0[0]}. {1} {0[2]}".format, (each.partition(". ") for each in bench.essays), passages)
        )
        sizes = [len(words(each)) for each in passages]
        for program, found in (
            ("Retold", _by_retold(essays, sources)),
            ("`sim_text`", _by_sim_text(essays, sources)),
        ):
            right = [
                min(1, found.pop((essay.name,) * 2, 0) / size)
                for essay, size in zip(essays, sizes, strict=True)
            ]
            line(name, program, f"{sum(right) / len(right):.0%}", f"{found.total():,}")


def _by_retold(essays: Sequence[Path], sources: Sequence[Path]) -> Counter[tuple[str, str]]:
    """Matched words, by the names of the essay and the source."""
    found: Counter[tuple[str, str]] = Counter()
    for essay in retold.check(essays, sources=sources).documents:
        for each in essay.passages:
            found[Path(essay.path).name, Path(each.source).name] += each.words
    return found


def _by_sim_text(essays: Sequence[Path], sources: Sequence[Path]) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    printed = subprocess.check_output([*SIM_TEXT, "-nST", "-w", "400", *essays, "/", *sources], text=True)
    for essay, source, size in re.findall(r"(\d+\.txt):.*?(\d+\.txt):.*\[(\d+)\]", printed):
        found[essay, source] += int(size)
    return found


PARTS = {part.__name__: part for part in (real_class, first_check, template, align, finds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"only these of: {', '.join(PARTS)}")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    if not (mirror := os.environ.get("RETOLD_MIRROR")):
        parser.error("RETOLD_MIRROR is not set")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(mirror), Path(folder), options.repeats)
        heading("Work", "CPU seconds", "Target")
        for name in options.parts or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
