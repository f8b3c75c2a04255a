"""Recognising the outputs of an earlier check, so that none is read as a document or a source.

A report holds the text of the documents, so each of them would seem to have been copied from it.
"""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from retold.files.folders import find_files

GENERATOR = "retold check"
EARLIER = "an output of an earlier `retold check`; move it out of the folder"

CONTENTS = "contents.json"
"""Lists the texts that were exported to its folder."""
HTML_OPENING = (
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    f'<meta name="generator" content="{GENERATOR}">'
)

_OPENINGS = {
    "decisions": re.escape(f'{{\n  "generator": "{GENERATOR}",\n  "kind": "decisions"'),
    "json": re.escape(f'{{\n  "generator": "{GENERATOR}"'),
    "save": re.escape(f'{{"generator":"{GENERATOR}","kind":"findings"'),
    "csv": "\ufeffpath,status,cause,reused_share,words,reused_words,",
    "html": re.escape(HTML_OPENING),
    "pan_xml": r"<\?xml version='1\.0' encoding='UTF-8'\?>\n<document reference="
    r'"[^"]*"(?: />|>\s*<feature name="(?:detected-plagiarism|not-checked|warning)")',
}
_OPENING = re.compile("|".join(f"(?P<{kind}>{opening})" for kind, opening in _OPENINGS.items()).encode())
_OPENING_BYTES = 4096


def find_inputs(given: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The files in these files and folders, and apart from them those that an earlier check wrote.

    An exported text is an input if it is named itself.
    """
    kind_of, named = recogniser(), set(given)
    inputs: list[Path] = []
    earlier: list[Path] = []
    for path in find_files(given):
        kind = kind_of(path)
        (earlier if kind and not (kind == "text" and path in named) else inputs).append(path)
    return inputs, earlier


def recogniser() -> Callable[[Path], str | None]:
    """A function from a file to the kind of output that it is, or None. It reads each folder's list only once."""
    texts_in = cache(lambda folder: {each["text"] for each in exported(folder)})

    def kind_of(path: Path) -> str | None:
        try:
            if not path.is_file():
                return None
            with path.open("rb") as file:
                # Windows and git change line ends.
                opening = _OPENING.match(file.read(_OPENING_BYTES).replace(b"\r\n", b"\n"))
        except OSError:
            return None
        return opening.lastgroup if opening else "text" if path.name in texts_in(path.parent) else None

    return kind_of


def exported(folder: Path) -> list[dict[str, Any]]:
    """The entries of the list that `retold.write_texts` has put in a folder, if it has."""
    try:
        listed = json.loads((folder / CONTENTS).read_bytes()) if (folder / CONTENTS).is_file() else {}
        entries = listed["files"] if listed["generator"] == GENERATOR else []
        return [
            each
            for each in entries
            if isinstance(each["path"], str)
            and (each["text"] is None or Path(each["text"]).name == each["text"])
        ]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return []
