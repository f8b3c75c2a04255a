"""What `retold check --meaning` finds of translations, and what it says of texts that honestly mean the same."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from retold.checking.findings import Findings
from retold.studies.checking.classes import Figures, Trials
from retold.studies.checking.labelled import planted
from retold.studies.meaning.translations import Story

_SENTENCES = 5


def translations(trials: Trials, kinds: Mapping[str, Sequence[Story]], essays: Sequence[str]) -> Figures:
    """Five sentences of each story in an honest essay, checked against all the stories in the other language.

    Each pair of languages is tried both ways.
    """
    rng, figures, shares, marked = random.Random(trials.seed), Figures(), [], []
    for kind, given in kinds.items():
        _, one, other = kind.split("-")
        for name, stories in (
            (f"{one}-{other}", given),
            (f"{other}-{one}", [each.reversed() for each in given]),
        ):
            documents = [
                (name, planted(rng.choice(essays), [(each.lines(_SENTENCES, rng), each.group)], rng))
                for each in stories
            ]
            result = trials.attributed(documents, {each.group: " ".join(each.source) for each in stories})
            figures |= {key: value for key, value in result.items() if key.startswith("by_kind.")}
            shares.append(result["found"])
            marked.append(result["surrounding_marked"])
    return {
        "found": float(np.mean(shares)),
        "worst": min(shares),
        "surrounding_marked": float(np.mean(marked)),
    } | figures


def one_event(
    trials: Trials, kinds: Mapping[str, Sequence[Story]], reports: Sequence[tuple[str, str]], languages: int
) -> dict[str, Figures]:
    """Two reports of one event, with no other text to show what the event explains.

    The second is also given in some of its translations.
    """
    rng = random.Random(trials.seed)
    versions = [{each.group: each for each in stories} for stories in kinds.values()]
    same, across = [], []
    for one, other in reports:
        having = [each for each in versions if one in each and other in each]
        first = " ".join(having[0][one].source)
        same.append((first, " ".join(having[0][other].source)))
        across += [
            (first, " ".join(each[other].translation))
            for each in rng.sample(having, min(languages, len(having)))
        ]
    return {"one_language": independent(trials, same), "two_languages": independent(trials, across)}


def one_question(trials: Trials, answers: Iterable[Sequence[str]]) -> Figures:
    """Each two honest answers to the same question, with no other to show what the question explains."""
    return independent(trials, [pair for texts in answers for pair in combinations(texts, 2)])


def independent(trials: Trials, pairs: Sequence[tuple[str, str]]) -> Figures:
    """How many of these pairs of texts get any passage by meaning, and in how many a share is over 10%."""
    findings = [trials.check(pair) for pair in pairs]
    return {
        "pairs": len(pairs),
        "by_meaning": sum(map(_has_paraphrase, findings)),
        "over_10": sum(any(each.reused_share > 0.1 for each in one.documents) for one in findings),
    }


def _has_paraphrase(findings: Findings) -> bool:
    return any(passage.sentences for each in findings.documents for passage in each.passages)
