"""Score and time Retold beside other aligners, and time it on book-length texts.

pip install text-matcher quid alcove-dux
python benchmarks/alignment.py CORPUS [--pairs N] [--retrain] [--books FOLDER]
"""

import argparse
import random
import resource
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from time import process_time

from alignment_peers import Aligner, Ends, peers

from retold.corpora.model import Case, Span
from retold.corpora.pan_pairs import Outcome, Pair, read_pairs
from retold.evaluation.plagdet_report import report
from retold.formats.plain import read_text
from retold.reuse.alignment.aligner import align
from retold.reuse.alignment.model import Model, shipped_model
from retold.reuse.alignment.training import train

BOOK_WORDS = (200_000, 2_000_000)
PLANTED_WORDS, PLANTED_EVERY, WORDS_DROPPED = 150, 10_000, 0.2
REPEATS = 100_000
LINE = "All work and no play makes Jack a dull boy.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with pairs, src/, susp/ and the truth")
    parser.add_argument("--pairs", type=int, default=200, help="the size of the sample; 0 for none")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--retrain",
        action="store_true",
        help="train on the pairs that share no document with the sample: for corpora that the model has seen",
    )
    parser.add_argument("--books", type=Path, help="a folder with 4M words of .txt files (default: CORPUS)")
    options = parser.parse_args()
    align(LINE * 3 + "Compile the kernels.", LINE * 4)
    if options.pairs:
        pairs = read_pairs(options.corpus)
        sample = random.Random(options.seed).sample(pairs, min(options.pairs, len(pairs)))
        with peers() as others:
            model = train(unrelated(pairs, sample), options.seed) if options.retrain else shipped_model()
            compare({"retold": partial(retold, model), **others}, sample)
    time_books(options.books or options.corpus, random.Random(options.seed))


def unrelated(pairs: Sequence[Pair], sample: Sequence[Pair]) -> list[Pair]:
    seen = {text for pair in sample for text in (pair.text, pair.source)}
    return [pair for pair in pairs if seen.isdisjoint((pair.text, pair.source))]


def retold(model: Model, text: str, source: str) -> list[Ends]:
    passages = align(text, source, model=model)
    return [(each.start, each.end, each.source_start, each.source_end) for each in passages]


def compare(aligners: dict[str, Aligner], sample: Sequence[Pair]) -> None:
    print("| Aligner | Plagdet | Precision | Recall | Granularity | False alarms | Crashes | CPU seconds |")
    print("|---" * 8 + "|")
    for name, aligner in aligners.items():
        outcomes, crashes, started = [], 0, process_time()
        for pair in sample:
            try:
                found = aligner(pair.text, pair.source)
            except (IndexError, RecursionError, ValueError):
                found, crashes = [], crashes + 1
            cases = [Case(Span(pair.name, *ends[:2]), Span(pair.source_name, *ends[2:])) for ends in found]
            outcomes.append(Outcome(pair.cases, cases))
        seconds, result = process_time() - started, report(outcomes).overall
        macro = result.scores.macro
        print(
            f"| {name} | {macro.plagdet:.3f} | {macro.precision:.3f} | {macro.recall:.3f} "
            f"| {macro.granularity:.2f} | {result.false_alarms} of {result.clean_pairs} | {crashes} "
            f"| {seconds:.2f} |",
            flush=True,
        )


def time_books(folder: Path, chance: random.Random) -> None:
    print("\n| Texts | Passages planted | Found | Others | CPU seconds | Peak MB so far |")
    print("|---" * 6 + "|")
    for size in BOOK_WORDS:
        time_pair(f"Two books of {size:,} words", *books(folder, size, chance))
    text = LINE * REPEATS
    time_pair(f"One line {REPEATS:,} times in each", text, text + "The end.", [(0, len(text))])


def time_pair(name: str, text: str, source: str, planted: Sequence[tuple[int, int]]) -> None:
    started = process_time()
    passages = align(text, source)
    seconds, peak = process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    met = [{span for span in planted if span[0] < each.end and each.start < span[1]} for each in passages]
    found, others = len(set().union(*met)), met.count(set())
    print(f"| {name} | {len(planted)} | {found} | {others} | {seconds:.2f} | {peak:.0f} |", flush=True)


def books(folder: Path, size: int, chance: random.Random) -> tuple[str, str, list[tuple[int, int]]]:
    """A text and a source from different files, and where shortened passages of the source were put."""
    paths = sorted(folder.rglob("*.txt"))
    own, source = (list(islice(words_of(paths[side::2]), size)) for side in range(2))
    if min(len(own), len(source)) < size:
        raise SystemExit(f"{folder}: too little text for two books of {size:,} words")
    text, planted = "", []
    for start in range(0, size, PLANTED_EVERY):
        first = chance.randrange(size - PLANTED_WORDS)
        kept = [word for word in source[first : first + PLANTED_WORDS] if chance.random() > WORDS_DROPPED]
        text += " ".join(own[start : start + PLANTED_EVERY]) + " "
        planted.append((len(text), len(text) + len(" ".join(kept))))
        text += " ".join(kept) + " "
    return text, " ".join(source), planted


def words_of(paths: Sequence[Path]) -> Iterator[str]:
    return (word for path in paths for word in read_text(path).split())


if __name__ == "__main__":
    main()
