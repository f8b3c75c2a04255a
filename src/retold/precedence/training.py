"""Training a direction model on one or more kinds of rewriting."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from retold.errors import RetoldError
from retold.learning.linear import Numbers, fit_logistic
from retold.precedence.classifier import fit_classifier
from retold.precedence.comparison import Scored, Words
from retold.precedence.examples import Example
from retold.precedence.language import Language
from retold.precedence.model import CurrentModel, Kind
from retold.precedence.novelty import fit_novelty
from retold.precedence.wording import Lexicons, fit_lexicon

# A class weighs in all as its size to this power, or less if it is small. Whole pairs weigh more than variants.
_SIZE_POWER, _SMALL_CLASS, _WHOLE_WEIGHT = 0.3, 300, 3
# Added to classes' log odds after the fit, and chosen by cross-validation. Siblings come in every combination in
# training, and so are too common there. Crossed pairs are what keeps light edits of an unknown kind undecided.
_PRIORS = {"siblings": -1.3, "crossed": 0.8}
# So many texts that people wrote unaided show every lexicon what is not rewriting.
_BACKGROUND_TEXTS = 200
_CONTEXT_PENALTY = 10


class About(NamedTuple):
    """A kind of rewriting."""

    phrase: str
    """Words that follow “the changes resemble”."""
    family: str
    """Kinds of one family are so alike that they share a lexicon."""


class _Family(NamedTuple):
    lexicon: Lexicons
    wording: Numbers
    """Of every example, scored by a lexicon that was fitted without its fold."""
    familiarity: Numbers


class Trainer:
    """Makes models of any choice of the kinds, and fits each family's lexicon only once for them."""

    def __init__(
        self, examples: Iterable[Example], kinds: Mapping[str, About], language: Language, seed: int = 0
    ) -> None:
        self._examples, self._kinds, self._language, self._seed = list(examples), kinds, language, seed
        if not any(each.relation == "rewrite" and each.whole for each in self._examples):
            raise RetoldError("none of the pairs to train a direction model on can be compared")
        self._families: dict[tuple[str, ...], _Family] = {}
        self._scored = Scored.of([each.pair for each in self._examples], Lexicons.none())
        folds = np.array([each.fold for each in self._examples])
        self._folds = {
            fold: (
                rows := np.flatnonzero(folds == fold),
                Words.of([self._examples[row].pair for row in rows]),
            )
            for fold in np.unique(folds)
        }
        self.counts = Counter(
            each.kinds[0] for each in self._examples if each.relation == "rewrite" and each.whole
        )
        """How many of each kind's given pairs are used."""

    def model(self, names: Collection[str], provenance: Mapping[str, Any]) -> CurrentModel:
        """A model of the named kinds. No part of it depends on the pairs of another kind."""
        names = sorted(name for name in names if self.counts[name])
        titles = sorted({self._kinds[name].family for name in names})
        family_of = np.array([titles.index(self._kinds[name].family) for name in names])
        families = [
            self._family(tuple(n for n in names if self._kinds[n].family == title)) for title in titles
        ]
        rows = [
            row
            for row, each in enumerate(self._examples)
            if all(kind in names or kind not in self._kinds for kind in each.kinds)
        ]
        used = [self._examples[row] for row in rows]
        scored = self._scored._replace(
            wording=np.dstack([each.wording for each in families]),
            familiarity=np.column_stack([each.familiarity for each in families]),
        ).take(np.array(rows))

        labels = [_label(each) for each in used]
        known = [("rewrite", name) for name in names]
        others = sorted(set(labels) - set(known))
        classes = np.array(list(map((known + others).index, labels)))
        whole, rewrites = np.array([each.whole for each in used]), classes < len(names)
        weights = np.maximum(np.bincount(classes), _SMALL_CLASS)[classes] ** (_SIZE_POWER - 1)
        weights *= np.where(whole, _WHOLE_WEIGHT, 1)
        weights /= weights.mean()
        classifier = fit_classifier(scored.evidence(), classes, weights)
        relations = [relation for relation, _ in others]
        classifier.biases[len(names) :] += [_PRIORS.get(each, 0) for each in relations]

        taught = scored.take(rewrites)
        forward, back = np.logaddexp.reduce(classifier.logits(taught.evidence())[..., : len(names)], axis=2).T
        fits = np.array([each.pair.fits for each in used])[rewrites]
        differences = taught.style()
        return CurrentModel(
            self._language,
            [
                Kind(self._kinds[name].phrase, int(family))
                for name, family in zip(names, family_of, strict=True)
            ],
            relations,
            Lexicons.join([each.lexicon for each in families]),
            classifier,
            fit_novelty(taught, classes[rewrites], family_of),
            np.array([_traits(differences[classes[rewrites] == kind]) for kind in range(len(names))]),
            fit_logistic(fits, _CONTEXT_PENALTY, weights=weights[rewrites], offsets=forward - back),
            provenance,
        )

    def _family(self, names: tuple[str, ...]) -> _Family:
        if names not in self._families:
            random = np.random.default_rng([self._seed, zlib.crc32(repr(names).encode())])
            whole = [each for each in self._examples if each.whole]
            own = [each for each in whole if set(each.kinds) <= set(names)]
            background = [each for each in whole if each.kinds[0] not in self._kinds][:_BACKGROUND_TEXTS]
            wording, familiarity = np.zeros((len(self._examples), 3)), np.zeros(len(self._examples))
            for fold, (rows, words) in self._folds.items():
                taught, unaided = ([each for each in part if each.fold != fold] for part in (own, background))
                lexicon = _lexicon(taught, unaided, random)
                wording[rows], familiarity[rows] = (each[..., 0] for each in words.scored(lexicon))
            self._families[names] = _Family(_lexicon(own, background, random), wording, familiarity)
        return self._families[names]


def _lexicon(own: list[Example], background: list[Example], random: np.random.Generator) -> Lexicons:
    rewrites = [each.pair for each in own if each.relation == "rewrite"]
    siblings = [each.pair for each in own if each.relation == "siblings"]
    return fit_lexicon(
        [pair.patterns[0] for pair in (*rewrites, *(each.pair for each in background))],
        [pair.patterns[1] for pair in rewrites]
        + [pair.patterns[side] for pair in siblings for side in (0, 1)],
        [pair.vocabulary.slots for pair in rewrites],
        random,
    )


def _label(example: Example) -> tuple[str, str]:
    """Rewrites and siblings have a class for each kind, as one line could not part them from all the rest."""
    return example.relation, example.kinds[0] if example.relation in ("rewrite", "siblings") else ""


def _traits(differences: Numbers) -> Numbers:
    """For each measure alone, the log odds of the first direction for a unit of difference, if it is Gaussian."""
    return np.divide(2 * differences.mean(axis=0), differences.var(axis=0) + 1e-4)
