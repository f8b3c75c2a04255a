"""How `retold check` does on real people's text: what it says of honest writers, and what it finds planted there."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from retold.checking.check import check
from retold.checking.findings import Checked, Findings
from retold.checking.sides import matched_spans
from retold.studies.checking.files import put
from retold.studies.checking.labelled import (
    SENTENCES,
    Labelled,
    opening,
    planted,
    sentences,
    with_words_changed,
)
from retold.studies.checking.material import Material
from retold.studies.evaluation.intervals import mean, ratio
from retold.text.normalise import code_points
from retold.text.unspaced import is_unspaced

Figures = dict[str, float]

RINGS, CLASS_SIZE = (2, 6, 12), 40
_PASSAGE_WORDS = 150


@dataclass(frozen=True)
class Trials:
    """Each method runs checks with the default settings, in folders below `scratch`, and gives their figures."""

    scratch: Path
    options: Mapping[str, Any]
    """For `check`: the models to measure."""
    seed: int

    def honest(self, classes: Mapping[str, Sequence[str]], size: int | None = None) -> Figures:
        """Each prompt's essays against each other: all at once, or in batches of `size`."""
        rows, pairs, directions = [], 0, 0
        for prompt, essays in classes.items():
            step = size or len(essays)
            for start in range(0, len(essays) - max(2, step) + 1, step):
                findings = self.check(essays[start : start + step])
                grouped = {path for group in findings.groups for path in group}
                rows += [(prompt, each.reused_share, each.path in grouped) for each in findings.documents]
                pairs += len(findings.links)
                directions += sum(link.direction.verdict != "undecided" for link in findings.links)
        prompts, shares, in_group = map(np.array, zip(*rows, strict=True))
        figures = {"essays": len(rows), "prompts": len(classes), "pairs": pairs, "directions": directions}
        flags = {"over_10": shares > 0.1, "over_50": shares > 0.5, "in_group": in_group}
        return figures | {
            k: v for name, flag in flags.items() for k, v in mean(flag, prompts).metrics(name).items()
        }

    def journal(self, papers: Sequence[str]) -> Figures:
        findings = self.check(papers)
        return {"papers": len(papers), "pairs": len(findings.links), "groups": len(findings.groups)}

    def sentences(self, hosts: Sequence[str], sources: Mapping[str, str], count: int) -> Figures:
        """One sentence of a source in each honest text, checked against all the sources."""
        rng, documents = random.Random(self.seed), []
        vocabulary = [word for host in hosts for word in host.split() if word.isalpha()]
        for name, (fewest, most, changes) in SENTENCES.items():
            usable = [
                (group, found) for group, text in sources.items() if (found := sentences(text, fewest, most))
            ]
            for group, found in rng.sample(usable, min(count, len(usable))):
                sentence = with_words_changed(rng.choice(found), changes, vocabulary, rng)
                documents.append((name, planted(rng.choice(hosts), [(sentence, group)], rng)))
        return self.attributed(documents, sources)

    def language(self, stories: Sequence[str], count: int) -> Figures:
        """News stories against each other; and sentences from one half of them, planted in the other half.

        Sentences are chosen and changed by their spaces, so none is planted in a script that has none.
        """
        shares = [each.reused_share for each in self.check(stories).documents]
        figures: Figures = {"stories": len(stories), "over_10": sum(share > 0.1 for share in shares)}
        if not is_unspaced(code_points(stories[0])).any():
            sources = {str(number): text for number, text in enumerate(stories[1::2])}
            figures["found"] = self.sentences(stories[::2], sources, count)["found"]
        return figures

    def rewrites(self, material: Material) -> Figures:
        """The opening of each rewrite in an honest essay, checked against all the originals."""
        rng, hosts = random.Random(self.seed), material.essays()
        documents = [
            (
                pair.kind,
                planted(rng.choice(hosts), [(opening(pair.rewritten, _PASSAGE_WORDS), pair.writer)], rng),
            )
            for pair in material.rewrites
        ]
        return self.attributed(documents, material.originals())

    def rings(self, classes: Mapping[str, Sequence[str]], rounds: int) -> Figures:
        """Some of a class have the opening of one more essay on their prompt. Do exactly they form a group?"""
        rng, exact = random.Random(self.seed), defaultdict(list)
        for essays in (essays for essays in classes.values() if len(essays) > CLASS_SIZE):
            for size in RINGS * rounds:
                donor, *members = rng.sample(list(essays), CLASS_SIZE + 1)
                shared = [(opening(donor, _PASSAGE_WORDS), "ring")]
                texts = [
                    planted(essay, shared * (place < size), rng).text for place, essay in enumerate(members)
                ]
                groups = [
                    sorted(int(Path(path).stem) for path in group) for group in self.check(texts).groups
                ]
                exact[size].append(list(range(size)) in groups)
        figures = {f"of_{size}.exact": sum(found) for size, found in exact.items()}
        return {"classes": sum(map(len, exact.values())), "exact": sum(figures.values()), **figures}

    def attributed(self, documents: Sequence[tuple[str, Labelled]], sources: Mapping[str, str]) -> Figures:
        """By kind, the share of the planted characters that is put down to their source; and what else is marked."""
        number_of = {group: number for number, group in enumerate(sources)}
        findings = self.check([each.text for _, each in documents], list(sources.values()))
        checked, rows = {int(Path(each.path).stem): each for each in findings.documents}, []
        for number, (kind, document) in enumerate(documents):
            ((start, end, group),) = document.pieces
            right, marked = np.zeros((2, len(document.text)), bool)
            for source, span in _counted(checked[number]) if number in checked else ():
                marked[span] = True
                right[span] |= source == number_of[group]
            stray = marked.sum() - marked[start:end].sum()
            rows.append((kind, group, right[start:end].mean(), stray, len(marked) - (end - start)))
        kinds, groups, found, strays, others = map(np.array, zip(*rows, strict=True))
        figures, shares = ratio(strays, others, groups).metrics("surrounding_marked"), []
        for kind in dict.fromkeys(kinds.tolist()):
            share = mean(found[kinds == kind], groups[kinds == kind])
            figures |= share.metrics(f"by_kind.{kind}.found") | {
                f"by_kind.{kind}.cases": int((kinds == kind).sum())
            }
            shares.append(share.value)
        return {"sources": len(sources), "found": float(np.mean(shares)), "worst": min(shares)} | figures

    def check(self, documents: Sequence[str], sources: Sequence[str] | None = None) -> Findings:
        with TemporaryDirectory(dir=self.scratch) as name:

            def saved(role: str, texts: Sequence[str]) -> Path:
                return put(Path(name, role), {f"{number:05}.txt": text for number, text in enumerate(texts)})

            searched = None if sources is None else saved("sources", sources)
            return check(saved("documents", documents), sources=searched, **self.options)


def _counted(document: Checked) -> Iterator[tuple[int, slice]]:
    """Each passage's source and characters, without the writer's own words inside it."""
    for passage in document.passages:
        for start, end in matched_spans(passage):
            yield int(Path(passage.source).stem), slice(start, end)
