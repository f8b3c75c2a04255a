"""Files that claim to be text, checked for being so."""

import re
from pathlib import Path

from retold.files.extraction.losses import Losses, after
from retold.files.limits import Refusal
from retold.files.plain import NOT_TEXT, decode

BINARY = f"binary content: {NOT_TEXT}"

_SURE = 0.15
_LEAST_LOST = 3
_MISREAD = re.compile("â€|‚Ä|[a-z][ÃÄÅ√][^\\x00-\\x7f]|(?:[РС][^\\x00-\\x7fа-я]){2}")  # UTF-8 in a code page
_SAMPLE = 2048
_MAX_CONTROL_SHARE = 0.05
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SIGNATURES = {"%PDF-": "PDF", "{\\rtf": "RTF", "%!PS": "PostScript"}


def extract(path: Path, losses: Losses) -> str:
    try:
        text, encoding, confidence = decode(path.read_bytes())
    except UnicodeDecodeError as error:
        raise Refusal(f"{BINARY} (at byte {error.start:,}); if it is text, save it as UTF-8") from error
    require_text(text)
    if confidence < _SURE or (not encoding.lower().startswith(("utf", "ascii")) and _MISREAD.search(text)):
        losses.warn(
            f"The file's encoding is unclear. It was read as {encoding}, which may garble letters: save it as UTF-8."
        )
    warn_of_lost_letters(text, losses)
    return text


def warn_of_lost_letters(text: str, losses: Losses) -> None:
    if (count := text.count("\ufffd")) >= _LEAST_LOST:
        losses.at(
            after(text[: text.index("\ufffd")]),
            f"{count:,} characters are unreadable, as the file was saved in another encoding than it claims",
        )


def require_text(text: str) -> str:
    """Refuse what decodes without being text. Only the ends are looked at, as sources come in bulk."""
    for signature, name in _SIGNATURES.items():
        if text.startswith(signature):
            raise Refusal(f"binary content: a {name} file under another extension")
    sample = text[:_SAMPLE] + text[-_SAMPLE:]
    if len(_CONTROL.findall(sample)) > _MAX_CONTROL_SHARE * len(sample):
        raise Refusal(BINARY)
    return text
