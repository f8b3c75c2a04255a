"""The words that every output of a check uses, so that all say the same."""

import re
from collections import Counter
from collections.abc import Mapping

from retold.checking.findings import Credit, Findings, Kind, Link, Match, NotCompared, Wording
from retold.text.language import language_name

BY_MEANING = (
    "A match by meaning is a run of sentences that say what the source's sentences say, in other words or another "
    "language. It does not show that a chatbot or a translator was used, or who wrote first. Two honest writers can "
    "say the same about the same facts, so read the sentences side by side."
)
WORDINGS: dict[Wording, str] = {
    "verbatim": "verbatim",
    "light": "lightly reworded",
    "heavy": "heavily reworded",
}
MEANINGS: dict[Wording, str] = {"paraphrased": "paraphrased", "translated": "translated"}
"""The wordings of passages that were found by meaning."""
KINDS: dict[Kind, str] = {
    "quotation": "in cited quotations",
    "quoted": "quoted but not cited",
    "cited": "cited but not quoted",
    "references": "in the reference list",
    "ignored": "in ignored text",
    "boilerplate": "of boilerplate",
    "common": "in common text",
}
"""The kinds of which a document's words are totalled, as they read after a number of words."""
CREDITS: dict[Credit, str] = {
    "neither": "neither cited nor quoted",
    "cited": "cited but not quoted",
    "quoted": "quoted but not cited",
    "both": "cited and quoted",
}
CLOSER = "'s wording looks closer to the original"
"""A verdict on direction, after a file's name."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_EXCERPT, _MOST_LANGUAGES = 200, 4


def encodable(text: str) -> str:
    """With lone surrogates replaced, as UTF-8 cannot hold them. The length stays, so offsets hold."""
    return _SURROGATE.sub("\ufffd", text)


def counted(number: int, noun: str) -> str:
    """As in "1 word" and "1,200 words"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(part: int, whole: int) -> str:
    """Never rounded to none or to all. A share of no words is 0."""
    tenths = (2000 * part + whole) // (2 * whole) if whole else 0
    return f"{(min(max(tenths, 1), 999) if 0 < part < whole else tenths) / 10:.1f}%"


def excerpt(text: str) -> str:
    """The start of a text, on one line."""
    line = " ".join(text.split())
    return line[:_EXCERPT] + "…" * (len(line) > _EXCERPT)


def scope(findings: Findings) -> str:
    against = "each other"
    if findings.sources is not None:
        against = counted(findings.sources, "source") + " and with each other" * findings.each_other
    authors = {each.author for each in findings.documents if each.author is not None}
    by = f" by {counted(len(authors), 'author')}" if authors else ""
    how = ", by words and by meaning" * findings.by_meaning
    return f"{counted(len(findings.documents), 'document')}{by} compared with {against}{how}"


def caution(findings: Findings) -> str:
    """What a reader must know before acting on a check."""
    missed = "" if findings.by_meaning else ", and translated reuse is not detected"
    return (
        "A match is evidence to read, not a finding of misconduct: it may be permitted, credited or common wording. "
        f"Only the files given were searched{missed}."
    )


def wording(match: Match, is_peer: bool) -> str:
    """As in "lightly reworded" or "translated from German". Of two documents, either may be the translation."""
    if match.wording == "translated" and match.source_language:
        return f"translated {'to or from' if is_peer else 'from'} {language_name(match.source_language)}"
    return (WORDINGS | MEANINGS)[match.wording]


def other_languages(entry: NotCompared) -> str:
    """As in "3 sources in German and 1 document in French"."""
    *others, last = (*_by_language(entry.sources, "source"), *_by_language(entry.other_documents, "document"))
    return f"{', '.join(others)} and {last}" if others else last


def _by_language(counts: Mapping[str, int], noun: str) -> list[str]:
    parts = [f"{counted(size, noun)} in {language_name(code)}" for code, size in counts.items()]
    if len(parts) > _MOST_LANGUAGES:
        rest = sum(list(counts.values())[_MOST_LANGUAGES - 1 :])
        parts[_MOST_LANGUAGES - 1 :] = [f"{counted(rest, noun)} in other languages"]
    return parts


def language_advice(findings: Findings) -> str:
    """What to do about files that could not be compared for their languages."""
    if findings.by_meaning:
        return "The model that finds translations does not know all of these languages."
    return "To find translations, check again with --meaning."


def stale_index(findings: Findings) -> str:
    """What to know and to do if sources have changed since they were indexed, and else nothing. It names no file."""
    kinds = Counter(change.partition(" ")[0] for change in findings.changed_sources.values())
    if not kinds:
        return ""
    listed = ", ".join(f"{size:,} {kind}" for kind, size in kinds.most_common())
    return (
        f"The index is out of date for at least {counted(kinds.total(), 'source')} ({listed}), and the check "
        "used what it holds. Run `retold index` on the sources again"
        + (", or `retold index --drop` for what is gone." if kinds.keys() & {"missing", "moved"} else ".")
    )


def original(link: Link) -> str | None:
    """The path of the file whose wording looks closer to the original, unless that is undecided."""
    return {"first": link.first, "second": link.second}.get(link.direction.verdict)


def confidence(link: Link) -> float:
    """The probability of the likelier direction."""
    return max(link.direction.probability, 1 - link.direction.probability)


def evidence(link: Link, first: str, second: str) -> list[str]:
    """The reasons for a direction, with the two texts called by these names."""
    names = {"first": first, "second": second}
    return [
        re.sub("the (first|second) text", lambda found: names[found[1]], line)
        for line in link.direction.evidence
    ]
