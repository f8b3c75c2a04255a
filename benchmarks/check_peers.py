"""Scores and times the check beside three peers: `python benchmarks/check_peers.py SOURCES SUSPICIOUS`.

The folders hold PAN-PC-09's files. The peers compare every pair of files, so the job is small: excerpts around
one case each, from reporting documents, against the excerpts of all their sources. It needs `copy-spotter` and
the packages of `alignment_peers.py`.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from alignment_peers import Ends, peers

import retold
from retold.files.plain import read_text
from retold.pan.annotations import read_annotation
from retold.pan.cases import Case, Span
from retold.pan.plagdet import score
from retold.studies.corpora.pan_pc import is_development

MARGIN, LONGEST_CASE, LAST_DEVELOPMENT = 3000, 4000, 750


def copy_spotter(text: str, source: str) -> list[Ends]:
    from scripts.html_utils import get_real_matching_blocks

    ours, theirs = (list(re.finditer(r"\w+", each)) for each in (text, source))
    blocks = get_real_matching_blocks(*([word[0].lower() for word in side] for side in (ours, theirs)), 2)
    return [
        (ours[a].start(), ours[a + n - 1].end(), theirs[b].start(), theirs[b + n - 1].end())
        for a, b, n in blocks
    ]


def sample(sources: Path, suspicious: Path) -> Iterator[tuple[Case, list[str]]]:
    paths, used = (
        [
            path
            for path in sorted(suspicious.glob("*.xml"))
            if not is_development(path.name, True, LAST_DEVELOPMENT)
        ],
        set(),
    )
    for path in random.Random(0).sample(paths, len(paths)):
        for case in read_annotation(path).cases:
            source = sources / case.source.document
            if (
                case.kind != "translated"
                and len(case.passage) < LONGEST_CASE
                and source.exists()
                and source not in used
            ):
                used.add(source)
                spans, texts = [], []
                for span, file in ((case.passage, path.with_suffix(".txt")), (case.source, source)):
                    first = max(0, span.start - MARGIN)
                    spans.append(Span(span.document, span.start - first, span.end - first))
                    texts.append(read_text(file)[first : span.end + MARGIN])
                yield Case(*spans), texts
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("suspicious", type=Path)
    parser.add_argument("--documents", type=int, default=12)
    parser.add_argument(
        "--without", metavar="PEER", nargs="*", default=[], help="peers too slow for the size"
    )
    options = parser.parse_args()
    drawn = [
        each
        for _, each in zip(
            range(options.documents), sample(options.sources, options.suspicious), strict=False
        )
    ]
    texts = {case.passage.document: text for case, (text, _) in drawn}
    sources = {case.source.document: source for case, (_, source) in drawn}

    def show(name: str, started: float, found: list[tuple[str, str, Ends]]) -> None:
        seconds = time.process_time() - started
        detections = [Case(Span(text, *ends[:2]), Span(source, *ends[2:])) for text, source, ends in found]
        measures = score([case for case, _ in drawn], detections).macro
        print(
            f"| {name} | {measures.plagdet:.3f} | {measures.precision:.3f} | {measures.recall:.3f} | {seconds:.2f} |",
            flush=True,
        )

    print("| Program | Plagdet | Precision | Recall | CPU seconds |\n|---|---|---|---|---|")
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs, peers() as aligners:
        for folder, files in ((ours, texts), (theirs, sources)):
            for name, text in files.items():
                Path(folder, name).write_text(text, "utf-8", newline="")
        retold.check(ours, sources=theirs)  # imports are paid for here, as the peers' are
        started = time.process_time()
        found = [
            (Path(each.path).name, Path(p.source).name, (p.start, p.end, p.source_start, p.source_end))
            for each in retold.check(ours, sources=theirs, min_words=40).documents
            for p in each.passages
        ]
        show("retold", started, found)
        for name, aligner in ({"copy-spotter": copy_spotter} | aligners).items():
            if not name.startswith(("quid", *options.without)):
                started = time.process_time()
                show(
                    name,
                    started,
                    [(a, b, ends) for a in texts for b in sources for ends in aligner(texts[a], sources[b])],
                )


if __name__ == "__main__":
    main()
