"""The lists of function words and stopwords: the package's own, or a user's file."""

import re
from pathlib import Path

from retold.errors import RetoldError
from retold.files.plain import read_text
from retold.text.normalise import fold


def word_list(name: str, path: Path | None = None) -> list[str]:
    """Distinct lowercase words, parted by white space, commas or semicolons. `#` starts a comment."""
    path = path or Path(__file__).parent / "lists" / f"{name}.txt"
    lines = (line.partition("#")[0] for line in read_text(path).splitlines())
    words = re.findall(r'[^ ,;"]+', fold(" ".join(lines)).text.lower())
    if not words:
        raise RetoldError(f"{path}: the word list is empty")
    return sorted(set(words))
