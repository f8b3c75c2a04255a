import base64
import io
import json
import textwrap

import docx
import numpy as np
import pptx
import pytest
from document_support import epub_file, saved, zipped
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from retold.errors import RetoldError
from retold.files import documents
from retold.files.documents import Document
from retold.files.extraction.pictures import holds_text

COPIED = (
    "The ferry was the only way across the estuary, and people who had missed the tide waited for hours in a "
    "shed on the quay. Nobody could keep to a timetable in a north wind or a thick fog."
)
OWN = "My own words about the crossing follow the picture, and there are enough of them to check. " * 2
INCH = 914_400


def printed(size=24, copies=1):
    lines = textwrap.wrap(COPIED, 65) * copies
    image = Image.new("L", (34 * size, int(1.4 * size * (len(lines) + 2))), 255)
    for row, line in enumerate(lines, 1):
        ImageDraw.Draw(image).text((size, 1.4 * size * row), line, 0, ImageFont.load_default(size))
    return image


def chart():
    image = Image.new("L", (800, 500), 255)
    for bar in range(12):
        ImageDraw.Draw(image).rectangle((60 + 60 * bar, 400 - 25 * bar, 100 + 60 * bar, 450), 90)
        ImageDraw.Draw(image).text((60 + 60 * bar, 460), str(1990 + bar), 0, ImageFont.load_default(16))
    return image


def noise(blur):
    pixels = np.random.default_rng(0).integers(0, 256, (500, 800), np.uint8)
    return Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(blur))


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def with_picture(path, image):
    content = png(image)
    encoded = base64.b64encode(content).decode()
    match path.suffix:
        case ".docx":
            document = docx.Document()
            document.add_paragraph(OWN)
            document.add_picture(io.BytesIO(content), 6 * INCH)
            document.save(path)
        case ".pptx":
            deck = pptx.Presentation()
            shapes = deck.slides.add_slide(deck.slide_layouts[0]).shapes
            shapes.title.text = OWN
            shapes.add_picture(io.BytesIO(content), 0, 0, 6 * INCH)
            deck.save(path)
        case ".pdf":
            canvas = Canvas(str(path))
            for row, line in enumerate(textwrap.wrap(OWN * 2, 80)):
                canvas.drawString(72, 780 - 15 * row, line)
            canvas.drawImage(ImageReader(image), 72, 300, 432, 432 * image.height / image.width)
            canvas.save()
        case ".odt":
            zipped(
                path, {"content.xml": f'<p>{OWN}<frame><image href="a.png"/></frame></p>', "a.png": content}
            )
        case ".rtf":
            saved(path, rf"{{\rtf1 {OWN}{{\pict\pngblip {content.hex()}}}\par}}")
        case ".epub":
            epub_file(path, [f'<p>{OWN}<img src="../a.png"/></p>'], **{"a.png": content})
        case ".ipynb":
            cell = {"cell_type": "markdown", "source": f"{OWN} ![](attachment:a.png)"}
            saved(path, json.dumps({"cells": [cell | {"attachments": {"a.png": {"image/png": encoded}}}]}))
        case ".md":
            saved(path, f"{OWN} ![](data:image/png;base64,{encoded})")
        case ".html":
            saved(path, f'<p>{OWN}<img src="data:image/png;base64,{encoded}">')
    return path


def test_text_is_told_from_other_pictures():
    page = printed(copies=8)
    dim = Image.blend(page, Image.linear_gradient("L").resize(page.size), 0.5)
    texts = [
        printed(),
        printed(12),
        printed(48),
        page.rotate(90, expand=True),
        page.rotate(3, fillcolor=255),
        dim,
    ]
    assert [holds_text(image) for image in texts] == [True] * 6
    others = [chart(), noise(0), noise(2), noise(8), Image.new("L", (9, 9))]
    assert [holds_text(image) for image in others] == [False] * 5


@pytest.mark.parametrize(
    "suffix", [".docx", ".pptx", ".pdf", ".odt", ".rtf", ".epub", ".ipynb", ".md", ".html"]
)
def test_a_picture_of_text_is_named_and_a_chart_is_not(tmp_path, suffix):
    [warning] = Document.read(with_picture(tmp_path / f"a{suffix}", printed())).warnings
    assert warning.startswith("A picture that may hold text was not read (")
    assert Document.read(with_picture(tmp_path / f"b{suffix}", chart())).warnings == ()


@pytest.mark.parametrize(("suffix", "angle"), [(".pdf", 0), (".docx", 90)])
def test_ocr_reads_it(tmp_path, suffix, angle):
    path = with_picture(tmp_path / f"a{suffix}", printed().rotate(angle, expand=True))
    document = Document.read(path, ocr=True)
    assert " ".join(document.text.split()).endswith(f"check. {COPIED}")
    assert ["by OCR" in warning for warning in document.warnings] == [True]


def test_ocr_reads_a_long_screenshot_at_full_size(tmp_path):
    image = Image.new("L", (816, 9000), 255)
    for top in (0, 1100, 4400, 8700):
        image.paste(printed(), (0, top))
    text = Document.read(with_picture(tmp_path / "a.html", image), ocr=True).text
    assert " ".join(text.split()).endswith(" ".join(["check.", *[COPIED] * 4]))


def test_ocr_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "find_spec", lambda _: None)
    with pytest.raises(RetoldError, match=r"install Retold again as .*\[ocr\]"):
        Document.read(saved(tmp_path / "a.txt", OWN), ocr=True)
