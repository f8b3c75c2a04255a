"""The one table of tags, lemmas, morphology, dependencies and entities that every annotator fills."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from retold.text.sentences import sentences


class Token(NamedTuple):
    word: str
    lemma: str
    upos: str
    """Universal part of speech."""
    xpos: str
    """Penn Treebank tag."""
    feats: str
    """Universal morphological features, as in CoNLL-U."""
    head: int
    """The head's position in the sentence, from 0, and -1 for the root."""
    relation: str
    """Lowercase, in the annotator's own scheme."""
    entity: str = ""
    """OntoNotes type, if entities were asked for."""


Annotator = Callable[[list[list[str]]], Iterable[list[Token]]]
"""From tokenised sentences to their tokens, with the tokenisation left as it is."""


def annotate(texts: Mapping[int, str], annotator: Annotator) -> pd.DataFrame:
    """The table for texts given by their segment number."""
    split = [(segment, sentence) for segment, text in texts.items() for sentence in sentences(text)]
    annotated = annotator([sentence for _, sentence in split])
    return annotation_table(zip((segment for segment, _ in split), annotated, strict=True))


def annotation_table(annotated: Iterable[tuple[int, list[Token]]]) -> pd.DataFrame:
    """A row for each token. `sentence` counts from 0 in each `segment`."""
    rows, counts = [], dict[int, int]()
    for segment, tokens in annotated:
        counts[segment] = counts.get(segment, -1) + 1
        rows += [(segment, counts[segment], *token) for token in tokens]
    table = pd.DataFrame(rows, columns=["segment", "sentence", *Token._fields])
    numbers = ("segment", "sentence", "head")
    return table.astype({name: "int32" if name in numbers else "str" for name in table.columns})


def is_finite_verb(table: pd.DataFrame) -> pd.Series:
    """Tensed verbs and modals, by morphology or by tag, as annotators differ in which they get right."""
    return table["feats"].str.contains("VerbForm=Fin") | table["xpos"].isin(["VBD", "VBP", "VBZ", "MD"])
