"""A scan for people to read, and for programs."""

import re
from typing import Any

from retold.scanning.scan import Scan
from retold.text.normalise import fold

CAUTION = (
    "A mark is a lead, not proof: quotations, a change of subject and co-authors are marked too.\n"
    "Look for a source before you conclude anything. Most copying in a similar style gets no mark."
)

_LINE_END = re.compile(r"\r\n|\r|\n")
_QUOTED_WORDS, _QUOTED_CHARACTERS = 6, 120


def describe(name: str, text: str, result: Scan) -> str:
    if result.not_judged:
        return f"{name}: could not be judged ({result.not_judged})"
    if not result.passages:
        return f"{name}: no passage stands out"
    count = len(result.passages)
    lines = [f"{name}: {count} passage{'s' * (count > 1)} marked, {result.flagged_share:.1%} of the text"]
    line, place = 1, 0
    for mark in result.passages:
        line, place = line + len(_LINE_END.findall(text, place, mark.start)), mark.start
        passage = text[mark.start : mark.end]
        first, last = (
            fold(end).text.split() for end in (passage[:_QUOTED_CHARACTERS], passage[-_QUOTED_CHARACTERS:])
        )
        lines.append(f"  line {line}, characters {mark.start}-{mark.end}, score {mark.score:.2f}")
        lines.append(f"    {' '.join(first[:_QUOTED_WORDS])} ... {' '.join(last[-_QUOTED_WORDS:])}")
    return "\n".join(lines)


def entry(name: str, result: Scan) -> dict[str, Any]:
    passages = [vars(mark) | {"score": round(mark.score, 4)} for mark in result.passages]
    found = {"path": name, "flagged_share": result.flagged_share, "passages": passages}
    return found | {"not_judged": result.not_judged} if result.not_judged else found
