"""Names of files, and other text of users, made safe to print."""

import re

# Controls, what reorders or breaks a line, and what no encoding or XML file can hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_UNDECODED = range(0xDC80, 0xDD00)


def printable(name: str) -> str:
    """With escapes in place of control characters, and of the bytes in a file's name that are not Unicode."""
    return _UNPRINTABLE.sub(_escape, name)


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code & 0xFF:02x}" if code < 0x100 or code in _UNDECODED else f"\\u{code:04x}"
