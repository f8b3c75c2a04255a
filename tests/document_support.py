"""The same paragraphs as a file in each format that Retold reads."""

import html
import re
import textwrap
from pathlib import Path

import docx
import odfdo
from reportlab.pdfgen.canvas import Canvas

FORMATS = (".txt", ".md", ".html", ".docx", ".odt", ".pdf")
LINES_A_PAGE = 40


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
