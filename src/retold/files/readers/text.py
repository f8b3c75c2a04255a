"""Files that claim to be text, checked for being so."""

import re
from pathlib import Path

from retold.errors import RetoldError
from retold.files.limits import Refusal
from retold.files.plain import read_text

BINARY = "binary content: not text in Unicode, Windows-1252 or Windows-1251"

_SAMPLE = 2048
_MAX_CONTROL_SHARE = 0.05
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_SIGNATURES = {"%PDF-": "PDF", "{\\rtf": "RTF", "%!PS": "PostScript"}


def extract(path: Path) -> str:
    try:
        return require_text(read_text(path))
    except RetoldError as error:
        raise Refusal(BINARY) from error


def require_text(text: str) -> str:
    """Refuse what decodes without being text. Only the ends are looked at, as sources come in bulk."""
    for signature, name in _SIGNATURES.items():
        if text.startswith(signature):
            raise Refusal(f"binary content: a {name} file under another extension")
    sample = text[:_SAMPLE] + text[-_SAMPLE:]
    if len(_CONTROL.findall(sample)) > _MAX_CONTROL_SHARE * len(sample):
        raise Refusal(BINARY)
    return text
