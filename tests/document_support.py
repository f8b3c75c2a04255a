"""The same paragraphs as a file in each common format, and files built from their parts."""

import html
import re
import textwrap
import zipfile
from pathlib import Path

import docx
import odfdo
from reportlab.pdfgen.canvas import Canvas

FORMATS = (".txt", ".md", ".html", ".docx", ".odt", ".pdf")
LINES_A_PAGE = 40
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def write_document(path: Path, paragraphs: list[str]) -> Path:
    """Write the format that the extension names. A paragraph that starts with "> " is a block quotation.

    Text and PDF have no markup for one, so it gets quotation marks. PDF takes Windows-1252 characters only.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks = [(paragraph.removeprefix("> "), paragraph.startswith("> ")) for paragraph in paragraphs]
    writers = dict(zip(FORMATS, (_text, _markdown, _html, _docx, _odt, _pdf), strict=True))
    writers[path.suffix.lower()](path, blocks)
    return path


def write_pdf(path: Path, pages: list[list[str]], head: str = "", **options) -> Path:
    """Write these very lines. With a running head, pages are numbered too."""
    canvas = Canvas(str(path), **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("Times-Roman", 11)
        if head:
            canvas.drawString(72, 800, head)
            canvas.drawString(280, 40, f"Page {number} of {len(pages)}")
        for row, line in enumerate(lines):
            canvas.drawString(72, 750 - 15 * row, line)
        canvas.showPage()
    canvas.save()
    return path


def _marked(blocks):
    return [f"“{text}”" if quoted else text for text, quoted in blocks]


def _text(path, blocks):
    path.write_bytes(("\n\n".join(_marked(blocks)) + "\n").encode())


def _markdown(path, blocks):
    escaped = ["> " * quoted + re.sub(r"([\\`*_<\[#&]|(?<=^\d)\.)", r"\\\1", text) for text, quoted in blocks]
    path.write_text("\n\n".join(escaped) + "\n", encoding="utf-8")


def _html(path, blocks):
    tagged = [("blockquote" if quoted else "p", html.escape(text)) for text, quoted in blocks]
    body = "\n".join(f"<{tag}>{text}</{tag}>" for tag, text in tagged)
    path.write_text(f'<!doctype html><meta charset="utf-8"><title>Untitled</title>\n{body}', encoding="utf-8")


def _docx(path, blocks):
    document = docx.Document()
    for text, quoted in blocks:
        document.add_paragraph(text, style="Quote" if quoted else None)
    document.save(path)


def _odt(path, blocks):
    document = odfdo.Document("text")
    document.body.clear()
    document.insert_style(odfdo.Style("paragraph", name="Quotations"))
    for text, quoted in blocks:
        document.body.append(odfdo.Paragraph(text, style="Quotations" if quoted else None))
    document.save(path)


def _pdf(path, blocks):
    lines = [line for text in _marked(blocks) for line in [*textwrap.wrap(text, 90), ""]]
    pages = [lines[start : start + LINES_A_PAGE] for start in range(0, len(lines), LINES_A_PAGE)]
    write_pdf(path, pages, head="Coursework, spring term" if any(map(any, pages[1:])) else "")


def zipped(path: Path, members: dict) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def saved(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def word_file(path: Path, body: str, prologue: str = "", **parts: str) -> Path:
    """A DOCX file with this XML as its body, and as its other parts by kind."""

    def links(**targets):
        listed = (f'<Relationship Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(listed)}</Relationships>"

    members = {
        "_rels/.rels": links(officeDocument="/word/document2.xml"),
        "word/_rels/document2.xml.rels": links(**{kind: f"{kind}.xml" for kind in parts}),
        "word/document2.xml": f'{prologue}<document xmlns="{WORD}"><body>{body}</body></document>',
    }
    members |= {f"word/{kind}.xml": f'<{kind} xmlns="{WORD}">{xml}</{kind}>' for kind, xml in parts.items()}
    return zipped(path, members)


def epub_file(path: Path, chapters: list[str], **others: str | bytes) -> Path:
    """The archive holds the chapters in the reverse of their order."""
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{number}" href="text/part%20{number}.xhtml"/>' for number in numbers)
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
        "book/content.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
        **{f"book/text/part {number}.xhtml": chapters[number] for number in reversed(numbers)},
    }
    return zipped(path, members | {f"book/{name}": content for name, content in others.items()})
