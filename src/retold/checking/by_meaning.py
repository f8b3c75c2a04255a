"""The search by meaning in a check. It comes after the search by words, and looks at what that left."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from retold.checking.prepared import Prepared
from retold.checking.searching import Searched
from retold.meaning.combining import matched, with_paraphrase
from retold.meaning.encoding.encoder import Encoder
from retold.meaning.library import Reader
from retold.meaning.model import Model
from retold.meaning.passages import Paraphrase
from retold.meaning.queries import Sought
from retold.meaning.search import search
from retold.meaning.vectors import indexed_library
from retold.parallel import spread
from retold.search.search import Found
from retold.text.spans import runs


def add_by_meaning(
    batch: Sequence[Prepared],
    indexes: Sequence[Searched],
    passages: Mapping[str, list[Found]],
    encoder: Encoder,
    model: Model,
) -> dict[str, list[Found]]:
    """By path, each document's `passages` together with its paraphrases and translations, in order."""
    reader, found = Reader(encoder), dict(passages)
    classmates = {each.path for each in batch} if any(each.is_class for each in indexes) else set()
    for searched in indexes:
        # What a classmate has in the same words may still be a paraphrase of a source.
        aside = set() if searched.is_class else classmates
        library = indexed_library(searched.index, reader)
        sought = [_sought(each, searched, _parted(passages[each.path], aside)[1]) for each in batch]
        for each, own in zip(
            batch, _with_progress(search(sought, library, reader, model), batch), strict=True
        ):
            kept, known = _parted(found[each.path], aside)
            for new in own:
                known = with_paraphrase(known, new, searched.name(new.source), library.text(new.source))
            found[each.path] = sorted(kept + known, key=lambda one: (one.passage.start, one.source))
    return found


def _parted(passages: Sequence[Found], sources: Collection[str]) -> tuple[list[Found], list[Found]]:
    """Those from these sources, and the others."""
    return [each for each in passages if each.source in sources], [
        each for each in passages if each.source not in sources
    ]


def _sought(document: Prepared, searched: Searched, known: Sequence[Found]) -> Sought:
    left_out = [document.reading.characters(*run) for run in runs(document.left_out(searched.is_class))]
    explained = [span for each in known for span in matched(each)]
    return Sought(document.document.text, left_out, explained, searched.left_out(document.owner))


def _with_progress(
    results: Iterator[list[Paraphrase]], batch: Sequence[Prepared]
) -> Iterator[list[Paraphrase]]:
    return spread(
        lambda some: list(islice(results, len(some))), batch, "Searching by meaning", 1, largest_batch=1
    )
