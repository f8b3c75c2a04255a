import textwrap

import pytest
from document_support import write_pdf
from reportlab.pdfgen.canvas import Canvas

from retold.files.documents import Document
from retold.files.extraction.losses import Losses
from retold.files.readers.pdf.glyphs import mended, tex_characters

PROSE = (
    "The ferry was the only way across the estuary, and people who had missed the tide waited for hours in a "
    "shed on the quay. Nobody could keep to a timetable in a north wind or a thick fog. When the bridge was "
    "opened at last, the crew tied up their boat, walked home along the bank and found work on the railway. "
    "The shed is still there, although the mud has closed the channel and reeds now grow over the landing. "
    "Visitors seldom notice it, since the road passes well inland and no sign points the way to the water."
)
LINES = textwrap.wrap(PROSE, 38)


@pytest.fixture
def canvas(tmp_path):
    return Canvas(str(tmp_path / "a.pdf"))


@pytest.fixture
def read(canvas, tmp_path):
    def saved():
        canvas.save()
        return Document.read(tmp_path / "a.pdf")

    return saved


def draw(canvas, lines=LINES, x=72, y=700):
    for row, line in enumerate(lines):
        canvas.drawString(x, y - 15 * row, line)


def assert_clean(document):
    assert (" ".join(document.text.split()), document.warnings) == (PROSE, ())


@pytest.mark.parametrize(
    ("x", "step", "apart"), [(50, 1, False), (50, 1, True), (400, 1, False), (50, 5, False)]
)
def test_line_numbers(canvas, read, x, step, apart):
    for row, line in enumerate(LINES):
        canvas.drawString(72, 700 - 15 * row, line)
        if not apart and row % step == 0:
            canvas.drawRightString(x, 700 - 15 * row, str(row + 95))
    for row in range(60 * apart):
        canvas.drawRightString(x, 800 - 12 * row, str(row + 1))
    assert_clean(read())


def test_numbers_of_a_list_stay(canvas, read):
    for number in range(4):
        canvas.drawString(50, 700 - 45 * number, str(number + 1))
        draw(canvas, LINES[3 * number : 3 * number + 3], y=700 - 45 * number)
    assert [word for word in read().text.split() if word.isdigit()] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(("columns", "drop"), [(2, 0), (2, 7), (3, 0)])
def test_columns_written_row_by_row(canvas, read, columns, drop):
    canvas.setFont("Times-Roman", 10)
    rows = -(-len(LINES) // columns)
    for index in sorted(range(len(LINES)), key=lambda index: index % rows):
        canvas.drawString(
            30 + 185 * (index // rows), 700 - 15 * (index % rows) - drop * (index // rows), LINES[index]
        )
    assert_clean(read())


def test_a_table_is_read_by_row(canvas, read):
    rows = [("Monday", "low"), ("Tuesday", "high"), ("Friday", "low"), ("Sunday", "high")]
    for number, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            canvas.drawString(72 + 200 * column, 700 - 15 * number, cell)
    assert read().text.split() == [cell for cells in rows for cell in cells]


@pytest.mark.parametrize("page", [0, 90])
@pytest.mark.parametrize("text", [0, 90, 180, 270])
def test_turned_pages_and_text(canvas, read, page, text):
    canvas.setPageRotation(page)
    canvas.translate(290, 290)
    canvas.rotate(text)
    draw(canvas, x=-120, y=100)
    assert_clean(read())


@pytest.mark.parametrize(("angle", "size"), [(45, 60), (0, 60), (90, 9)])
def test_watermarks_and_stamps(canvas, read, angle, size):
    draw(canvas, LINES[:5])
    canvas.saveState()
    canvas.translate(60, 600)
    canvas.rotate(angle)
    canvas.setFont("Helvetica", size)
    canvas.setFillGray(0.8)
    canvas.drawString(0, 0, "Draft copy")
    canvas.restoreState()
    draw(canvas, LINES[5:], y=625)
    assert_clean(read())


@pytest.mark.parametrize(("angle", "size"), [(30, 9), (90, 9), (180, 9), (0, 25)])
def test_a_sentence_that_is_taken_for_a_stamp_is_pointed_out_once(canvas, read, angle, size):
    for lines in LINES[:6], LINES[6:]:
        draw(canvas, lines)
        canvas.translate(200, 300)
        canvas.rotate(angle)
        canvas.setFont("Helvetica", size)
        canvas.setFillGray(0.7)
        canvas.drawString(0, 0, "Salt was boiled from the mud")
        canvas.showPage()
    document = read()
    assert " ".join(document.text.split()) == PROSE
    [warning] = document.warnings
    assert warning.startswith("Turned or pale text")
    assert warning.endswith("was left out (pages 1–2): 6 words, “Salt was boiled from the mud”.")


@pytest.mark.parametrize(
    ("how", "warning"),
    [
        ("white", "colour"),
        ("black on black", "colour"),
        ("tiny", "small"),
        ("mode", "Hidden"),
        ("off", "Hidden"),
    ],
)
def test_text_that_cannot_be_seen(canvas, read, how, warning):
    draw(canvas)
    if how == "black on black":
        canvas.rect(50, 280, 400, 50, fill=1)
    canvas.setFillGray(how == "white")
    canvas.setFontSize(1 if how == "tiny" else 12)
    canvas.drawString(-900 if how == "off" else 72, 300, "Padding nobody sees", mode=3 * (how == "mode"))
    document = read()
    [said] = document.warnings
    assert " ".join(document.text.split()) == PROSE
    assert warning in said and said.endswith("(page 1): 3 words, “Padding nobody sees”.")


@pytest.mark.parametrize("size", [12, 1])
def test_white_letters_in_place_of_spaces(canvas, read, size):
    text = canvas.beginText(72, 700)
    for line in LINES:
        for word in line.split():
            for piece, grey in (word, 0), ("x", 1):
                text.setFillGray(grey)
                text.setFont("Helvetica", size if grey else 12, 15)
                text.textOut(piece)
        text.textLine()
    canvas.drawText(text)
    document = read()
    assert (" ".join(document.text.split()), len(document.warnings)) == (PROSE, 1)


def test_white_on_a_dark_ground_is_read(canvas, read):
    canvas.rect(50, 400, 400, 350, fill=1)
    canvas.setFillGray(1)
    draw(canvas)
    assert_clean(read())


def test_pages_and_an_indented_quotation(canvas, read):
    draw(canvas, ["The harbour master wrote of the estu-"])
    canvas.showPage()
    draw(canvas, ["ary in the last of his many yearly reports to the board:"], y=715)
    draw(canvas, [*LINES[:3], "and so on."], x=108)
    canvas.showPage()
    canvas.showPage()
    draw(canvas, ["The end."])
    document = read()
    assert [document.page_at(document.text.index(word)) for word in ("estuary", "board", "The end")] == [
        1,
        2,
        4,
    ]
    assert "“The ferry" in document.text and "so on.”" in document.text


def test_a_garbled_page_or_font_is_named(tmp_path):
    long = textwrap.wrap(PROSE, 80)
    garbled = ["".join(chr(ord(each) + 3) if each.isalpha() else each for each in line) for line in long]
    document = Document.read(write_pdf(tmp_path / "a.pdf", [long, garbled, long * 2 + garbled[:4]]))
    assert [each.partition(". ")[0] for each in document.warnings] == [
        "Text in a garbled font could not be read (pages 2–3)"
    ]


def test_unnamed_ligatures():
    losses = Losses()
    assert mended("the na\ue001on, its sta\ue001on and \ue001mber in Łódź", losses) == (
        "the nation, its station and timber in Łódź"
    )
    assert mended("a ra\ufffder of be\ufffder co\ufffdee", losses).endswith("better coffee")
    assert not losses.warnings()
    mended("Zei\ue001ung, Na\ue001onen, Ra\ue001onen und Lek\ue001onen", losses)
    assert "garbled font" in losses.warnings()[0]


def test_bitmap_fonts_of_old_tex():
    assert "".join(tex_characters(list('the \x0crst \\mud" of 1{2 in a long line\r\n'))) == (
        "the first “mud” of 1–2 in a long line\r\n"
    )
