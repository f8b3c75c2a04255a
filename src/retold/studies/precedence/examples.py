"""The table of pairs as a direction model's training examples, which are slow to make and so kept in a file."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from retold.precedence.comparison import Comparison
from retold.precedence.examples import Example, Given
from retold.precedence.language import Language
from retold.precedence.training import About, Trainer
from retold.precedence.wording import Vocabulary


def given(table: pd.DataFrame) -> list[Given]:
    """The table's English pairs. Each set is a kind."""
    return [
        Given(row.original, row.rewritten, row.set, row.group, row.independent, documents(row))
        for row in table[table["language"] == "en"].itertuples()
    ]


def documents(row: Any) -> tuple[str, str] | None:
    """The text around each side of a row's pair, if both have any."""
    both = row.original_context, row.rewritten_context
    return both if all(both) else None


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    rows = [
        (
            pair.measures.ravel(),
            *pair.patterns,
            *pair.vocabulary,
            pair.overlap,
            pair.fits,
            relation,
            *kinds,
            *rest,
        )
        for pair, relation, kinds, *rest in examples
    ]
    columns = (
        "measures first second shared words frequencies overlap fits relation kind other_kind fold whole"
    )
    pd.DataFrame(rows, columns=columns.split()).to_parquet(path, use_dictionary=False)


def read_examples(path: Path) -> Iterator[Example]:
    for row in pd.read_parquet(path).itertuples():
        words = Vocabulary(row.words, row.frequencies)
        pair = Comparison(
            row.measures.reshape(2, -1), (row.first, row.second, row.shared), words, row.overlap, row.fits
        )
        yield Example(pair, row.relation, (row.kind, row.other_kind), row.fold, row.whole)


def trainer(path: Path, kinds: Mapping[str, Mapping[str, str]], language: Language, seed: int) -> Trainer:
    """From a file of examples. `kinds` gives each set's `about` and `family`."""
    about = {name: About(each["about"], each["family"]) for name, each in kinds.items()}
    return Trainer(read_examples(path), about, language, seed)
