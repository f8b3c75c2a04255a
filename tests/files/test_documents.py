import io
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import docx
import pytest
from document_support import FORMATS, saved, word_file, write_document, write_pdf, zipped
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from retold.errors import RetoldError
from retold.files import limits
from retold.files.documents import Document, read_document
from retold.files.extraction.hyphens import rejoin
from retold.files.extraction.legibility import is_garbage
from retold.files.folders import as_stored, find_files
from retold.text.quotations import quotations
from retold.text.references import reference_list

PARAGRAPH = (
    "The ferry was the only way across the estuary, and its well-known café sold tea & buns to people who "
    "had missed the tide. Nobody’s timetable survived a north wind <or> a *thick* fog."
)
QUOTATION = "The mud will not bear a pier, whatever the engineers may say of it."
REFERENCES = ["References", "Marsh, J. (2001). Mud and money. Salt Press."]
ESSAY = ["The crossing", *[PARAGRAPH] * 15, f"> {QUOTATION}", *[PARAGRAPH] * 15, *REFERENCES]


def words(text):
    return re.findall(r"\w+", text)


def cause(path):
    with pytest.raises(RetoldError) as error:
        read_document(path)
    assert str(error.value).startswith(f"{path}: ")
    return str(error.value).removeprefix(f"{path}: ")


def picture():
    file = io.BytesIO()
    Image.new("L", (20, 20), 200).save(file, "PNG")
    file.seek(0)
    return file


@pytest.mark.parametrize("suffix", [*FORMATS, ".PDF"])
def test_every_format_gives_the_same_words_and_parts(tmp_path, suffix):
    text = read_document(write_document(tmp_path / f"essay{suffix}", ESSAY))
    assert words(text) == words(" ".join(ESSAY))
    assert text.splitlines()[0] == "The crossing"
    assert [text[start:end] for start, end in quotations(text)] == [f"“{QUOTATION}”"]
    assert [text[start:end] for start, end in reference_list(text)] == ["\n\n".join(REFERENCES)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["essay.TXT", "essay.text", "essay"])
def test_plain_text_is_untouched(tmp_path, name, encoding):
    text = f" {PARAGRAPH}\r\n\r\nA hyphen-\r\nated line.\x0c\n"
    assert read_document(saved(tmp_path / name, text.encode(encoding))) == text


def test_text_imports_no_other_reader(tmp_path):
    script = (
        "import sys, pathlib; from retold.files.documents import read_document;"
        "read_document(pathlib.Path(sys.argv[1]));"
        "assert not {'lxml', 'pypdfium2', 'markdown_it', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, saved(tmp_path / "a.txt", PARAGRAPH)], check=True)


def test_markdown_loses_its_syntax(tmp_path):
    source = (
        "---\nauthor: Me\n---\n# The *mud*\nIt is un**believ**ably [deep](http://example.org)[^a] &amp; "
        "![a boat](boat.png)`cold`, says the <script> tag.\n\n[^a]: A note.\n\n> One.\n>\n> Two.\n\n"
        "1. Oars\n\n| Day | Tide |\n|---|---|\n| Monday | low |\n\n<!-- unseen -->\n"
    )
    assert read_document(saved(tmp_path / "a.md", source)).split("\n\n") == [
        *["The mud", "It is unbelievably deep & cold, says the <script> tag.", "“One.", "Two.”", "Oars"],
        *["Day", "Tide", "Monday", "low", "A note."],
    ]


def test_html_is_read_as_it_is_shown(tmp_path):
    source = (
        "<title>Tab</title><style>p {}</style><nav>Home</nav><h1>The\n mud</h1><script>a = '<p>no'</script>"
        "<p>It is <b>de</b>e&shy;p<span hidden>x</span><i style='display: none'>x</i><del>ish</del><br>and "
        "<q>cold</q><!-- no --><blockquote>“Quoted once.”</blockquote><table><tr><td>Day<td>Tide</table>"
        "<pre>a\nb</pre>" + "<font>" * 400 + "Deep.</body></html><p>After."
    )
    assert read_document(saved(tmp_path / "a.htm", source)).split("\n\n") == [
        *["The mud", "It is deep\nand “cold”", "“Quoted once.”", "Day", "Tide", "a\nb", "Deep.", "After."]
    ]


@pytest.mark.parametrize(
    ("head", "encoding", "text"),
    [
        ('<meta charset="iso-8859-2">', "iso-8859-2", "Łódź leży nad rzeką"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', "koi8-r", "Река глубока"),
        ('<meta charset="iso-8859-1">', "cp1252", "“A café”"),
        ('<meta charset="iso-8859-1">', "utf-16", "“A café”"),
        ('<?xml version="1.0" encoding="utf-8"?>', "utf-8", "“A café”"),
        pytest.param(f"<style>{' ' * 300_000}</style>", "utf-8", "“A café”", id="late"),
        ("", "cp1252", "The café on the quay isn’t open before the first ferry."),
    ],
)
def test_html_charsets(tmp_path, head, encoding, text):
    assert read_document(saved(tmp_path / "a.html", f"{head}<p>{text}</p>".encode(encoding))) == text


def test_docx_changes_boxes_notes_and_styles(tmp_path):
    box = "<txbxContent><p><r><t>Boxed.</t></r></p></txbxContent>"
    body = f"""
        <p><r><t>The m</t></r><del><r><delText>x</delText></r></del><ins><r><t>ud</t><tab/></r></ins>
          <r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r>
          <moveFrom><r><t>moved</t></r></moveFrom><r><rPr><vanish/></rPr><t>hidden</t></r>
          <r><instrText>PAGE</instrText><t>is knee</t><noBreakHyphen/><t>de</t><softHyphen/><t>ep.</t>
          <footnoteReference id="1"/></r></p>
        <p><pPr><pStyle val="Mine"/></pPr><r><t>Quoted.</t></r></p>
        <tbl><tr><tc><p><r><t>Day</t></r></p></tc><tc><p><r><t>Tide</t></r></p></tc></tr></tbl>"""
    path = word_file(
        tmp_path / "a.docx",
        body,
        styles='<style styleId="Zitat"><name val="Quote"/></style>'
        '<style styleId="Mine"><name val="Mine"/><basedOn val="Zitat"/></style>',
        footnotes="<footnote><p><r><t>A note.</t></r></p></footnote>",
        header="<p><r><t>A running head</t></r></p>",
    )
    expected = ["The mud is knee-deep.", "Boxed.", "“Quoted.”", "Day", "Tide", "A note."]
    assert read_document(path).split("\n\n") == expected


def test_odt_changes_boxes_notes_and_styles(tmp_path):
    content = """<document-content>
        <style name="P1" parent-style-name="Quotations"/><style name="T1"><text-properties display="none"/></style>
        <tracked-changes><deletion><p>Deleted.</p></deletion></tracked-changes><h>Mud</h>
        <p>The m<span>ud</span><s/><frame><text-box><p>Boxed.</p></text-box><title>Alt</title></frame>is<note>\
<note-citation>1</note-citation><note-body><p>A note.</p></note-body></note><tab/>de\xadep<annotation>
        <p>Comment.</p></annotation><span style-name="T1">hidden</span>.</p><p style-name="P1">Quoted.</p>
        </document-content>"""
    styles = '<styles><style name="Quotations"/><master-styles><p>A running head</p></master-styles></styles>'
    path = zipped(tmp_path / "a.odt", {"content.xml": content, "styles.xml": styles})
    assert read_document(path).split("\n\n") == ["Mud", "The mud is deep.", "Boxed.", "“Quoted.”", "A note."]


def test_pdf_hyphens_and_running_heads(tmp_path):
    pages = [
        ["The ferry crossed the estu-", "ary to a well-", "known inn, where every pas-"],
        ["senger could find some-", "thing to eat in", "1931", "and after."],
    ]
    assert " ".join(read_document(write_pdf(tmp_path / "a.pdf", pages, head="Ferries")).split()) == (
        "The ferry crossed the estuary to a well-known inn, where every passenger could find something to eat "
        "in 1931 and after."
    )


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("to co-\noperate is to co-operate", "to co-operate is to co-operate"),
        ("the mud-\nferry is a mudferry", "the mudferry is a mudferry"),
        ("the anti-\nFrench and EU-\nwide plan", "the anti-French and EU-wide plan"),
        ("in 1931-\n32 it was in\xad\ndeed", "in 1931-\n32 it was indeed"),
        ("wir wollen ihnen etwas ge-\nben", "wir wollen ihnen etwas geben"),
    ],
)
def test_hyphens_follow_the_texts_own_spelling(broken, whole):
    assert rejoin(broken) == whole


def test_pdf_ligatures_and_footnotes(tmp_path):
    registerFont(TTFont("Vera", "Vera.ttf"))
    canvas = Canvas(str(tmp_path / "a.pdf"))
    line = canvas.beginText(72, 700)
    for text, size, rise in (
        ("The ﬁrst ﬂood", 11, 0),
        ("1", 7, 4),
        (" covered the quay and all of the", 11, 0),
    ):
        line.setFont("Vera", size)
        line.setRise(rise)
        line.textOut(text)
    canvas.drawText(line)
    canvas.setFont("Vera", 9)
    canvas.drawString(72, 80, "1 In March.")
    canvas.showPage()
    canvas.setFont("Vera", 11)
    canvas.drawString(72, 700, "lower town.")
    canvas.save()
    expected = "The first flood covered the quay and all of the lower town. In March."
    assert read_document(tmp_path / "a.pdf").split() == expected.split()


@pytest.mark.parametrize(("typed", "scans", "ocr"), [(0, 1, 0), (1, 3, 0), (3, 1, 0), (0, 2, 1)])
def test_a_pdf_is_refused_if_all_its_pages_are_only_images(tmp_path, typed, scans, ocr):
    canvas = Canvas(str(path := tmp_path / "a.pdf"))
    for page in range(typed + scans):
        if page >= typed:
            canvas.drawImage(ImageReader(picture()), 0, 0, 595, 842)
            canvas.drawString(72, 20, "Scanned with a phone")
        for row in range(8 if page < typed or ocr else 0):
            canvas.drawString(72, 700 - 15 * row, QUOTATION)
        canvas.showPage()
    canvas.save()
    if typed or ocr:
        document = Document.read(path)
        assert QUOTATION in document.text
        assert ["scanned page" in warning for warning in document.warnings] == [True] * (not ocr)
    else:
        assert cause(path).startswith(f"scanned: {scans} of {typed + scans} pages are images")


@pytest.mark.parametrize("shift", [-29, 3])
def test_a_garbled_text_layer_is_refused(tmp_path, shift):
    garbled = "".join(chr(ord(letter) + shift) if letter.isalpha() else letter for letter in QUOTATION)
    assert "garbled" in cause(write_pdf(tmp_path / "a.pdf", [[garbled] * 5]))


@pytest.mark.parametrize(
    "text",
    [
        "Přes řeku jezdil přívoz, který v zimě často zamrzl a čtvrt roku stál.",
        "Die Schifffahrtsgesellschaft strich im Herbst sämtliche Überfahrten.",
        "Паром был единственной дорогой через устье реки до постройки моста.",
        "नदी पार करने के लिए नौका ही एकमात्र साधन थी और लोग उसी से आते जाते थे।",
        "1 Introduction . . . . . . . . . . . . 3 2 The ferry . . . . . . . . 12 3 The bridge and after . . 40",
    ],
)
def test_other_languages_are_not_garbage(text):
    assert not is_garbage(text * 2)


def test_a_docx_of_pictures_is_scanned(tmp_path):
    document = docx.Document()
    document.add_paragraph("My essay")
    document.add_picture(picture())
    document.save(tmp_path / "a.docx")
    assert cause(tmp_path / "a.docx").startswith("scanned")


def test_encrypted_files(tmp_path):
    compound = b"\xd0\xcf\x11\xe0" + bytes(500)
    for path in [
        write_pdf(tmp_path / "a.pdf", [[QUOTATION]], encrypt="secret"),
        saved(tmp_path / "a.docx", compound + "EncryptedPackage".encode("utf-16-le")),
        zipped(tmp_path / "a.odt", {"META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    ]:
        assert cause(path).startswith("encrypted")
    no_printing = StandardEncryption("", "owner", canPrint=0)
    assert read_document(write_pdf(tmp_path / "b.pdf", [[QUOTATION]], encrypt=no_printing)) == QUOTATION


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".pdf"])
def test_damaged_files_are_corrupt_and_quiet(tmp_path, suffix, capfd):
    whole = write_document(tmp_path / f"a{suffix}", ESSAY).read_bytes()
    for content in whole[: len(whole) // 2], PARAGRAPH:
        assert cause(saved(tmp_path / f"b{suffix}", content)).startswith("corrupt")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("suffix", FORMATS)
def test_files_without_words(tmp_path, suffix):
    assert cause(saved(tmp_path / f"a{suffix}", b"")).startswith("empty")
    assert cause(write_document(tmp_path / f"b{suffix}", ["?!"])).startswith("empty")


@pytest.mark.parametrize(
    "content",
    [random.Random(0).randbytes(3000), b"a\0\0\1" * 99 + bytes(99), b"%PDF-1.4 a", b"{\\rtf1 a}"],
    ids=["random", "controls", "pdf", "rtf"],
)
def test_binary_content(tmp_path, content):
    for name in "a.txt", "a.md", "a.html":
        assert cause(saved(tmp_path / name, content)).startswith("binary content")
    for name in "a", "a.xyz":
        assert cause(saved(tmp_path / name, content)).startswith("unknown format")


def test_limits(tmp_path, monkeypatch):
    os.truncate(saved(tmp_path / "a.pdf", "a"), limits.MAX_FILE_BYTES + 1)
    assert cause(tmp_path / "a.pdf") == "too large: past the limit of 200,000,000 bytes"
    assert "unpacked" in cause(zipped(tmp_path / "a.odt", {"content.xml": bytes(limits.MAX_XML_BYTES + 1)}))
    assert "tags" in cause(word_file(tmp_path / "a.docx", "<p/>" * limits.MAX_TAGS))
    assert "nested" in cause(saved(tmp_path / "a.html", "<div>" * limits.MAX_DEPTH + "a"))
    assert "200,000 paragraphs, list items" in cause(saved(tmp_path / "a.md", "- a\n" * 1_500_000))
    assert "nested lists" in cause(saved(tmp_path / "a.md", "Seen.\n\n" + ">" * 200 + " Once dropped."))
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 10)
    assert "10 characters" in cause(saved(tmp_path / "a.txt", PARAGRAPH))


def test_entities_are_not_expanded(tmp_path):
    prologue = '<!DOCTYPE document [<!ENTITY a "expanded">]>'
    assert "DTD" in cause(word_file(tmp_path / "a.docx", "<p><r><t>&a;</t></r></p>", prologue))
    assert "&a;" in read_document(saved(tmp_path / "a.xhtml", f"{prologue}<p>Mud &a;</p>"))


@pytest.mark.posix
def test_folders_are_walked_in_order_without_litter_or_repeats(tmp_path):
    kept = [tmp_path / name for name in ("a/z.txt", "b.xyz", "c/d/e.pdf")]
    litter = [".git/a.txt", ".DS_Store", "~$b.docx", "Thumbs.db", "__MACOSX/a.txt", "a/z.txt~"]
    for path in [*reversed(kept), *(tmp_path / name for name in litter)]:
        saved(path, "Mud")
    (tmp_path / "c/loop").symlink_to(tmp_path)
    (tmp_path / "c/again.txt").symlink_to(kept[0])
    os.mkfifo(tmp_path / "pipe.txt")
    assert find_files([tmp_path, kept[1], tmp_path / "c/../a"]) == kept
    assert find_files([tmp_path / ".DS_Store"]) == [tmp_path / ".DS_Store"]
    assert cause(tmp_path / "pipe.txt") == "not a regular file"


@pytest.mark.posix
def test_what_cannot_be_reached_is_reported(tmp_path, monkeypatch):
    saved(tmp_path / "locked/a.txt", "Mud")
    (tmp_path / "broken.txt").symlink_to("nowhere")
    (tmp_path / "self.txt").symlink_to("self.txt")
    scandir = os.scandir

    def refusing(path):  # permissions do not stop the superuser
        if path == tmp_path / "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert {path.name: cause(path) for path in find_files([tmp_path])} == {
        "broken.txt": "No such file or directory",
        "locked": "Permission denied",
        "self.txt": "Too many levels of symbolic links",
    }


def test_names_are_spelt_as_on_a_disk_that_ignores_case(tmp_path, monkeypatch):
    stored, typed = saved(tmp_path / "essays/Zoe\u0308.txt", "Mud"), tmp_path / "ESSAYS/zoë.txt"
    assert as_stored([stored, tmp_path / "missing", Path("..")]) == [stored, tmp_path / "missing", Path("..")]
    monkeypatch.setattr(os.path, "exists", lambda _: True)
    assert as_stored([typed]) == [stored]
