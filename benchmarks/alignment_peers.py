"""Other aligners from PyPI at their default settings, each giving offsets into the texts as they were."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from retold.text.word_lists import word_list

Ends = tuple[int, int, int, int]
"""Start and end in the text, then in the source."""
Aligner = Callable[[str, str], list[Ends]]


@contextmanager
def peers() -> Iterator[dict[str, Aligner]]:
    """By name and version. text-matcher is given Retold's stopwords, as NLTK's need a download."""
    import nltk

    aligners = {"text-matcher": _text_matcher, "quid": _quid, "alcove-dux": _alcove_dux}
    with TemporaryDirectory() as data:
        stopwords = Path(data, "corpora", "stopwords", "english")
        stopwords.parent.mkdir(parents=True)
        stopwords.write_text("\n".join(word_list("stopwords")))
        nltk.data.path.insert(0, data)
        for aligner in aligners.values():
            aligner("Imports are paid for here.", "No clock has started running yet.")
        yield {f"{name} {version(name)}": aligner for name, aligner in aligners.items()}


def _text_matcher(text: str, source: str) -> list[Ends]:
    from text_matcher.matcher import Matcher, Text

    class Unshifted(Text):
        def preprocess(self, text: str) -> None:
            """Joining hyphenated words would shift every later offset."""

    with redirect_stdout(io.StringIO()):
        _, in_text, in_source = Matcher(Unshifted(text, "text"), Unshifted(source, "source")).match()
    return [(*here, *there) for here, there in zip(in_text, in_source, strict=True)]


def _quid(text: str, source: str) -> list[Ends]:
    from quid.core.Quid import Quid

    return [
        (match.target_span.start, match.target_span.end, match.source_span.start, match.source_span.end)
        for match in Quid().compare(source, text)
    ]


def _alcove_dux(text: str, source: str) -> list[Ends]:
    from alcove_dux import compare_texts, normalize_text

    matches = compare_texts(text, source)
    if not matches:
        return []
    in_text, in_source = (_unspaced(normalize_text(each), each) for each in (text, source))
    return [
        (*in_text(each.suspicious_start, each.suspicious_end), *in_source(each.source_start, each.source_end))
        for each in matches
    ]


def _unspaced(respaced: str, given: str) -> Callable[[int, int], tuple[int, int]]:
    """Carry a span between two texts that differ only in white space."""
    places = [place for place, character in enumerate(given) if not character.isspace()]

    def carry(start: int, end: int) -> tuple[int, int]:
        first, stop = (len("".join(respaced[:offset].split())) for offset in (start, end))
        return places[first], places[stop - 1] + 1

    return carry
