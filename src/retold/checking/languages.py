"""What languages mean for a check: which passages are translations, and which files could not be compared."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from retold.checking.findings import Checked, Match, NotCompared
from retold.files.documents import Document
from retold.text.disguise import undisguise
from retold.text.language import language_of, language_of_part


def with_languages(document: Checked, plain: str, files: Mapping[str, Document]) -> Checked:
    """With its language, and with each passage by meaning called paraphrased or translated.

    `plain` is its text without look-alike letters, and `files` holds its sources.
    """

    def labelled(match: Match) -> Match:
        if not match.sentences:
            return match
        source = files[match.source].text
        ours = language_of_part(" ".join(plain[start:end] for start, end, _, _ in match.sentences), plain)
        theirs = language_of_part(
            undisguise(" ".join(source[start:end] for *_, start, end in match.sentences)), source
        )
        differ = ours and theirs and ours != theirs
        return replace(
            match, wording="translated" if differ else "paraphrased", language=ours, source_language=theirs
        )

    return replace(
        document,
        language=language_of(plain),
        passages=tuple(map(labelled, document.passages)),
        alternatives=tuple(map(labelled, document.alternatives)),
    )


def not_compared(
    documents: Sequence[Checked], sources: Mapping[str, int], each_other: bool, bridged: Collection[str]
) -> tuple[NotCompared, ...]:
    """For each language of the documents, the commonest first, the files in languages that its own cannot match.

    `sources` counts them by language. Languages that are `bridged` match each other by meaning.
    """
    paths = defaultdict(list)
    for each in documents:
        if each.language:
            paths[each.language].append(each.path)
    counts = Counter(sources), Counter({code: len(own) for code, own in paths.items() if each_other})
    found = []
    for code, own in sorted(paths.items(), key=lambda each: (-len(each[1]), each[0])):
        reached = bridged if code in bridged else (code,)
        others = [
            {other: size for other, size in each.most_common() if other not in reached} for each in counts
        ]
        if any(others):
            found.append(NotCompared(code, tuple(own), *others))
    return tuple(found)
