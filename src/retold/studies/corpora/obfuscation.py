"""The three kinds of automatic edit that made PAN's artificial cases (Potthast et al. 2010)."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

Tagged = list[tuple[str, str]]
"""Tokens with their parts of speech."""

_OPEN_CLASSES = {"NOUN", "VERB", "ADJ", "ADV"}


def related_words(sentences: Sequence[Sequence[str]], count: int = 3) -> dict[str, list[str]]:
    """For each word of middling frequency, those seen between the most similar neighbours."""
    contexts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for sentence in sentences:
        tokens = ["", *(token.lower() for token in sentence), ""]
        for left, word, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if word.isalpha() and len(word) > 3:
                contexts[word][f"{left}_"] += 1
                contexts[word][f"_{right}"] += 1
    words = sorted(contexts, key=lambda word: (-sum(contexts[word].values()), word))[30:4000]
    counts = DictVectorizer().fit_transform([contexts[word] for word in words])
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    similarity = (vectors @ vectors.T).toarray().round(9)
    np.fill_diagonal(similarity, -1)
    nearest = np.argsort(-similarity, axis=1, kind="stable")[:, :count]
    return {word: [words[index] for index in row] for word, row in zip(words, nearest, strict=True)}


def text_operations(tokens: Tagged, rate: float, rng: random.Random) -> Tagged:
    """Replace, move, remove or insert words at random."""
    edited = list(tokens)
    for _ in range(round(rate * len(tokens))):
        operation = rng.choice(["replace", "move", "remove", "insert"])
        at = rng.randrange(len(edited))
        taken = rng.choice(tokens) if operation == "insert" else edited.pop(at)
        if operation == "move":
            edited.insert(max(0, at + rng.randint(-5, 5)), taken)
        elif operation != "remove":
            edited.insert(at, rng.choice(tokens))
    return edited


def word_variation(
    tokens: Tagged, rate: float, rng: random.Random, related: Mapping[str, list[str]]
) -> Tagged:
    """Replace content words by related ones."""
    return [
        (rng.choice(related[word]), tag)
        if tag in _OPEN_CLASSES and word in related and rng.random() < rate
        else (word, tag)
        for word, tag in tokens
    ]


def tag_preserving_shuffle(tokens: Tagged, rate: float, rng: random.Random) -> Tagged:
    """Shuffle words among places with the same part of speech, which keeps the order of tags."""
    places = defaultdict(list)
    for place, (_, tag) in enumerate(tokens):
        if tag != "PUNCT" and rng.random() < rate:
            places[tag].append(place)
    edited = list(tokens)
    for chosen in places.values():
        for to, origin in zip(chosen, rng.sample(chosen, len(chosen)), strict=True):
            edited[to] = tokens[origin]
    return edited


def obfuscate(tokens: Tagged, rate: float, rng: random.Random, related: Mapping[str, list[str]]) -> list[str]:
    """All three edits, which share the rate at random."""
    low, high = sorted(rng.random() for _ in range(2))
    tokens = tag_preserving_shuffle(tokens, rate * low, rng)
    tokens = word_variation(tokens, 2 * rate * (high - low), rng, related)  # about half can be replaced
    return [word for word, _ in text_operations(tokens, rate * (1 - high), rng)]
