"""What a researcher's detector is asked about: single segments, or pairs in an order that gives nothing away."""

import hashlib

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from retold.studies.annotation.spacing import detokenise
from retold.studies.evaluation.validation import judge_classes, judge_order
from retold.text.sentences import sentences


def items(segments: pd.DataFrame, task: str) -> pd.DataFrame:
    """A row for each segment, or for each pair under its original's number, with an `id` and a `label`.

    A segment has its `text`, and is labelled 1 if it is a rewrite. A pair has a `first` and a `second` text, and is
    labelled 1 if the second is the rewrite. The texts have lost their layout, as they have for every learner.
    """
    texts = pd.Series(
        [" ".join(map(detokenise, sentences(text))) for text in segments["text"]], segments.index
    )
    if task == "classification":
        return segments.assign(
            id=_ids("s", segments["text"]), label=segments["rewritten"].astype(int), text=texts
        )
    given, pairs = segments["text"].to_numpy(), segments.iloc[0::2].drop(columns="text")
    ids = _ids("p", pd.Series(given[0::2] + "\0" + given[1::2], pairs.index))
    in_order = np.array([_digest(each)[0] < "8" for each in ids])
    original, rewrite = texts.to_numpy()[0::2], texts.to_numpy()[1::2]
    first, second = np.where(in_order, [original, rewrite], [rewrite, original])
    return pairs.assign(id=ids, label=in_order.astype(int), first=first, second=second)


def judge(segments: pd.DataFrame, asked: pd.DataFrame, scores: NDArray[np.float64]) -> pd.DataFrame:
    """From a score for each of the items `asked`, which is above 0 for the label 1."""
    if "text" in asked:
        return judge_classes(segments, scores)
    lead = np.where(asked["label"], scores, -scores)
    return judge_order(segments, np.column_stack([np.zeros(len(lead)), lead]).ravel())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _ids(letter: str, texts: pd.Series) -> pd.Series:
    """From the text, so that predictions for other data cannot pass for these. The letter stops a spreadsheet
    from reading an id as a number."""
    hashes = letter + texts.map(_digest).str[:12]
    repeats = hashes.groupby(hashes).cumcount()
    return hashes.where(repeats == 0, hashes + "-" + repeats.astype(str))
