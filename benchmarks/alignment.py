"""Score and time Retold beside other aligners.

pip install text-matcher quid alcove-dux
python benchmarks/alignment.py CORPUS [--pairs N] [--retrain]
"""

import argparse
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import process_time

from alignment_peers import Aligner, Ends, peers

from retold.alignment.aligner import align
from retold.alignment.model import Model, resolve
from retold.alignment.training import train
from retold.pan.breakdown import report
from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome, Pair, read_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with pairs, src/, susp/ and the truth")
    parser.add_argument("--pairs", type=int, default=200, help="the size of the sample")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--retrain",
        action="store_true",
        help="train on the pairs that share no document with the sample: for corpora that the model has seen",
    )
    options = parser.parse_args()
    pairs = read_pairs(options.corpus)
    sample = random.Random(options.seed).sample(pairs, min(options.pairs, len(pairs)))
    align(f"Compile the kernels. {sample[0].source}", sample[0].source)
    with peers() as others:
        model = train(unrelated(pairs, sample), options.seed) if options.retrain else resolve()
        compare({"retold": partial(retold, model), **others}, sample)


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


if __name__ == "__main__":
    main()
