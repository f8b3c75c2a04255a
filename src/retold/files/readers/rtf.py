"""Rich Text Format. anydoc reads the text, after a pass here has taken out what cannot be seen."""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from pathlib import Path

from retold.files.extraction.flow import QUOTATION_INDENT
from retold.files.extraction.looks import HIDDEN, PAPER, TINY, WHITE, Colour, Format, Look
from retold.files.extraction.losses import Losses, after
from retold.files.limits import MAX_DEPTH, MAX_TAGS, within
from retold.files.readers.converted import INDENTED, TINY_TEXT, converted
from retold.files.readers.office import require_words

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\.|[{}]|[^\\{}\r\n]+", re.DOTALL
)
_COLOURS = re.compile(rb"\{\\colortbl([^}]*)")
_COLOUR = re.compile(rb"\\red(\d+)\s*\\green(\d+)\s*\\blue(\d+)")
_NOT_TEXT = {b"fonttbl", b"colortbl", b"info", b"pict", b"fldinst", b"objdata", b"sp", b"listtext", b"pntext"}
_HEADERS = {b"header", b"footer", b"headerl", b"headerr", b"headerf", b"footerl", b"footerr", b"footerf"}
_TEXT_AFTER_STAR = {b"shpinst", b"footnote", b"cs"}
_PUNCTUATION = {
    b"ldblquote": "“",
    b"rdblquote": "”",
    b"lquote": "‘",
    b"rquote": "’",
    b"emdash": "—",
    b"endash": "–",
}


def extract(path: Path, losses: Losses) -> str:
    content = path.read_bytes().removeprefix(BOM_UTF8).lstrip()
    if not content.startswith(b"{\\rtf"):
        raise ValueError("no RTF header")
    within(content.count(b"\\") + content.count(b"{"), MAX_TAGS, "tags")
    return require_words(converted(_Visible(content, losses).content, "rtf", losses))


def _written(character: str) -> bytes:
    return b"{\\uc0\\u%d }" % (ord(character) - 0x10000)


_IN_PLACE_OF = {HIDDEN: b"{}", WHITE: b"{ }", TINY: _written(TINY_TEXT)}


def _changes(word: bytes, value: int, colour: Colour | None) -> Format:
    """What a control word sets. `colour` is the one that its value numbers."""
    match word:
        case b"v":
            return {"hidden": bool(value)}
        case b"cf":
            return {"colour": colour}
        case b"fs":
            return {"size": value / 2}
        case b"highlight" | b"cb" | b"chcbpat":
            return {"highlight": colour}
        case b"cbpat":
            return {"shading": colour}
        case b"li":
            return {"left": value / 20}
        case b"fi":
            return {"first": value}
        case b"uc":
            return {"fallback": value}
        case b"plain":
            return {"hidden": False, "colour": None, "size": 12, "highlight": None}
        case b"pard":
            return {"shading": None, "left": 0, "first": 0, "intbl": False}
        case b"intbl" | b"shptxt" | b"stylesheet":
            return {word.decode(): True}
    return {}


class _Visible:
    """A file's `content` without the text that cannot be seen, and with indented paragraphs marked."""

    def __init__(self, content: bytes, losses: Losses) -> None:
        table = _COLOURS.search(content)
        entries = [_COLOUR.search(entry) for entry in table[1].split(b";")] if table else []
        self._colours: dict[int, Colour] = {
            number: (int(each[1]), int(each[2]), int(each[3])) for number, each in enumerate(entries) if each
        }
        self._losses, self._seen = losses, ""
        self._styles: dict[tuple[bytes, int], Format] = defaultdict(dict)
        self._style = b"s", 0
        self._groups: list[Format] = [{}]
        """For each open group, its look and what else the control words so far have set."""
        self._paper: Colour | None = (
            None if b"\\background" in content and b"\\viewbksp1" in content else PAPER
        )
        self._shaded = self._indented = False
        self._unseen: list[str] = []
        """Why the latest text cannot be seen, and then its pieces."""
        self._fallback = 0
        pieces, self._done = [], 0
        self._starred = False
        while found := _TOKEN.search(content, self._done):
            pieces.append(content[self._done : found.start()])
            self._done = found.end() + (max(0, int(found[2] or 0)) if found[1] == b"bin" else 0)
            pieces += [self._token(found), content[found.end() : self._done]]
        self._flush()
        if len(self._groups) > 1:
            losses.warn("The file is cut short, so its end may be missing.")
        self.content = b"".join(pieces)

    def _token(self, found: re.Match[bytes]) -> bytes:
        token, word, group = found[0], found[1], self._groups[-1]
        if token == b"{":
            within(len(self._groups), MAX_DEPTH, "nested elements")
            self._groups.append(dict(group))
            self._style = b"s", 0
        elif token == b"}":
            self._groups[1:] = self._groups[1:-1]
        elif word in _NOT_TEXT or (self._starred and word not in _TEXT_AFTER_STAR):
            group["skipped"] = True
        elif word in _HEADERS:
            group["header"] = True
        elif word == b"u":
            written = self._text(token, chr(int(found[2] or 32) % 0x10000))
            self._fallback = group.get("fallback", 1) if written != token else 0
            return written
        elif word in _PUNCTUATION:
            return self._text(token, _PUNCTUATION[word])
        elif word:
            self._control(word, int(found[2] or 1))
        elif found[3] or not token.startswith(b"\\"):
            text = (bytes.fromhex(found[3].decode()) if found[3] else token).decode("cp1252", "replace")
            text, self._fallback = text[self._fallback :], max(0, self._fallback - len(text))
            return self._text(token, text)
        self._starred = token == b"\\*"
        return token

    def _control(self, word: bytes, value: int) -> None:
        group, changes = self._groups[-1], _changes(word, value, self._colours.get(value))
        if word in (b"s", b"cs"):
            self._style = word, value
            changes = {} if group.get("stylesheet") else self._styles[self._style]
        if group.get("stylesheet"):
            self._styles[self._style] |= changes
        else:
            group |= changes
        if word in (b"trowd", b"clcbpat"):
            self._shaded = word == b"clcbpat"
        elif word in (b"par", b"cell"):
            self._indented, self._seen = False, self._seen + " "

    def _text(self, token: bytes, text: str) -> bytes:
        group = self._groups[-1]
        self._starred = False
        if group.get("skipped") or group.get("stylesheet"):
            return token
        if group.get("header"):
            self._losses.aside("headers and footers", text)
            return token
        unknown = group.get("shptxt") or (self._shaded and group.get("intbl"))
        ground = group.get("highlight") or group.get("shading") or (None if unknown else self._paper)
        look = Look(group.get("hidden", False), group.get("colour"), ground, group.get("size", 12))
        if concealment := look.concealment:
            if self._unseen[:1] != [concealment]:
                self._flush()
                self._unseen = [concealment]
            self._unseen.append(text)
            return _IN_PLACE_OF[WHITE if text.isspace() and concealment == TINY else concealment]
        self._flush()
        self._seen = (self._seen + text)[-200:]
        indented = group.get("left", 0) >= QUOTATION_INDENT and group.get("first", 0) >= 0
        if indented and not self._indented and token[:1] != b"\\":
            self._indented = True
            return token + _written(INDENTED)
        return token

    def _flush(self) -> None:
        if self._unseen:
            text = "".join(self._unseen[1:]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self._losses.unseen(after(self._seen), self._unseen[0], text)
            self._unseen, self._seen = [], self._seen + " "
