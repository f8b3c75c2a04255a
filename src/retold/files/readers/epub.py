"""EPUB books, which are web pages in a ZIP archive, in the order of their spine."""

from functools import partial
from pathlib import Path
from posixpath import dirname, join, normpath
from urllib.parse import unquote

from retold.files.extraction.losses import Losses
from retold.files.limits import MAX_UNPACKED_BYTES, Refusal, within
from retold.files.readers.html import Page, decoded
from retold.files.readers.office import member, package, parse, require_words
from retold.files.readers.text import warn_of_lost_letters

_LOCKS = "META-INF/encryption.xml"


def extract(path: Path, losses: Losses) -> str:
    with package(path) as archive:
        root = parse(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        book = parse(archive, root)
        names = {item.get("id"): _resolved(root, item.get("href")) for item in book.iterfind(".//{*}item")}
        chapters = dict.fromkeys(names.get(each.get("idref"), "") for each in book.iterfind(".//{*}itemref"))
        # Fonts too are listed there, in books that anyone can read.
        locks = (
            parse(archive, _LOCKS).iterfind(".//{*}CipherReference") if _LOCKS in archive.NameToInfo else ()
        )
        if any(_resolved("", lock.get("URI", "")) in chapters for lock in locks):
            raise Refusal("encrypted: it is protected against copying (DRM)")
        page, unpacked = Page(losses), 0

        def linked(chapter: str, link: str) -> bytes | None:
            nonlocal unpacked
            content = member(archive, _resolved(chapter, link))
            unpacked += len(content or b"")
            within(unpacked, MAX_UNPACKED_BYTES, "bytes unpacked")
            return content

        for number, chapter in enumerate(chapters, 1):
            if (content := member(archive, chapter)) is None:
                losses.at(page.place, f"Part {number} of the book is missing from the file")
            else:
                page.read(decoded(content), partial(linked, chapter))
    text = require_words(page)
    warn_of_lost_letters(text, losses)
    return text


def _resolved(part: str, link: str) -> str:
    return normpath(join(dirname(part), unquote(link.partition("#")[0])))
