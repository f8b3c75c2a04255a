"""The public `align`: by words, and on request by meaning too. Without that, nothing of the extra is imported."""

from typing import TYPE_CHECKING

from retold.alignment.aligner import THRESHOLD, Passage, align_readings, check_threshold
from retold.alignment.model import Model, resolve
from retold.alignment.reading import read_undisguised
from retold.errors import RetoldError
from retold.files.writing import Place

if TYPE_CHECKING:
    from retold.meaning.pair.matcher import Matcher


def align(
    text: str,
    source: str,
    *,
    threshold: float = THRESHOLD,
    model: Model | Place | None = None,
    summaries: bool = True,
    meaning: bool = False,
    meaning_model: Place | None = None,
) -> list[Passage]:
    """The passages of `text` that reuse `source`, in order and without overlap.

    Offsets index both strings as they were given. A higher `threshold` gives fewer and surer passages.
    `model` is a trained model for matching by words, or its file. Without `summaries`, none are looked for.
    Look-alike letters and invisible characters do not hide a passage.

    `meaning` finds paraphrases and translations too, and needs the extra of that name. Its encoder is downloaded
    once, unless `meaning_model` names a folder with its files.
    """
    check_threshold(threshold)
    if meaning_model is not None and not meaning:
        raise RetoldError("meaning_model is of no use without meaning=True")
    matcher = load_matcher(meaning_model, threshold) if meaning else None
    readings = read_undisguised(text), read_undisguised(source)
    passages = align_readings(*readings, resolve(model), threshold, summaries=summaries)
    return matcher(*readings, passages) if matcher else passages


def load_matcher(folder: Place | None, threshold: float) -> "Matcher":
    """With the package's model. A missing extra or encoder is a `RetoldError` that says what to do."""
    from retold.meaning.hub import load_encoder
    from retold.meaning.pair import matcher, model

    return matcher.Matcher(load_encoder(folder).encode, model.resolve(), threshold)
