"""The markup formats: what each leaves out, and what it says of that."""

import json
import re
from itertools import pairwise

import pptx
import pytest
from document_support import epub_file, saved, word_file, zipped
from pptx.dml.color import RGBColor
from pptx.util import Inches, Pt

from retold.errors import RetoldError
from retold.files.documents import Document

LONG = "The mud will not bear a pier, whatever the engineers may say of it in their reports to the board."


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def docx(folder, properties, outer="", **parts):
    body = f"<p><pPr>{outer}</pPr>{run('Mud is ')}{run('secret', properties)}{run(' deep.')}</p>"
    return word_file(folder / "a.docx", body, **parts)


def odt(folder, body, styles=""):
    return zipped(folder / "a.odt", {"content.xml": f"<document>{styles}{body}</document>"})


def odt_span(folder, properties):
    styles = f'<style name="A"><text-properties {properties}/></style><style name="B" parent-style-name="A"/>'
    return odt(folder, '<p>Mud is <span style-name="B">secret</span> deep.</p>', styles)


def html(folder, attributes, sheet=""):
    return saved(folder / "a.html", f"<style>{sheet}</style><p>Mud is <span {attributes}>secret</span> deep.")


def rtf(folder, words):
    head = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}{\stylesheet{\*\cs7\v Aside;}}"
    return saved(folder / "a.rtf", rf"{{\rtf1\ansi{head}Mud is {{{words} secret}} deep.\par}}")


def tex(folder, body):
    return saved(folder / "a.tex", rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")


def slides(folder, colour="000000", size=18, ground=None):
    deck = pptx.Presentation()
    box = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, Inches(5), Inches(1))
    if ground:
        box.fill.solid()
        box.fill.fore_color.rgb = RGBColor.from_string(ground)
    for text in "Mud is ", "secret", " deep.":
        added = box.text_frame.paragraphs[0].add_run()
        added.text = text
        if text == "secret":
            added.font.color.rgb, added.font.size = RGBColor.from_string(colour), Pt(size)
    deck.save(folder / "a.pptx")
    return folder / "a.pptx"


INHERITED = '<style styleId="A"><rPr><vanish/></rPr></style><style styleId="B"><basedOn val="A"/></style>'
UNSEEN = [
    ("Hidden", lambda at: docx(at, '<rStyle val="B"/>', styles=INHERITED)),
    ("colour", lambda at: docx(at, '<color val="FEFEFE"/>')),
    ("colour", lambda at: docx(at, '<color val="000000"/><highlight val="black"/>')),
    ("small", lambda at: docx(at, '<sz val="2"/>')),
    ("colour", lambda at: odt_span(at, 'color="#ffffff"')),
    ("small", lambda at: odt_span(at, 'font-size="10%"')),
    (
        "Hidden",
        lambda at: odt(at, '<p>Mud is</p><section display="none"><p>secret</p></section><p>deep.</p>'),
    ),
    (
        "Hidden",
        lambda at: odt(at, '<p>Mud is</p><p>secret<hidden-paragraph condition="ooow:1"/></p><p>deep.</p>'),
    ),
    (
        "Hidden",
        lambda at: odt(at, '<p>Mud is <hidden-text condition="ooow:1">secret</hidden-text> deep.</p>'),
    ),
    ("Hidden", lambda at: html(at, 'class="a"', "p > .a { display: none }")),
    ("Hidden", lambda at: html(at, 'style="position: absolute; left: -9999px"')),
    ("Hidden", lambda at: html(at, 'style="color: transparent"')),
    ("colour", lambda at: html(at, 'id="a"', "#a { color: rgb(255, 255, 255) }")),
    ("small", lambda at: html(at, 'style="font-size: 0"')),
    ("colour", lambda at: saved(at / "a.md", 'Mud is <font color="white">secret</font> deep.')),
    ("Hidden", lambda at: rtf(at, r"\v")),
    ("Hidden", lambda at: rtf(at, r"\cs7")),
    ("colour", lambda at: rtf(at, r"\cf1")),
    ("small", lambda at: rtf(at, r"\fs2")),
    ("colour", lambda at: tex(at, r"Mud is \textcolor{white}{secret} deep.")),
    ("colour", lambda at: tex(at, r"\definecolor{a}{gray}{1}Mud is {\color{a}secret} deep.")),
    ("small", lambda at: tex(at, r"Mud is {\fontsize{1}{1}\selectfont secret} deep.")),
    ("colour", lambda at: slides(at, "FFFFFF")),
    ("small", lambda at: slides(at, size=1)),
]
SEEN = [
    lambda at: docx(at, '<rStyle val="B"/><vanish val="0"/>', styles=INHERITED),
    lambda at: docx(at, '<color val="FFFFFF"/>', '<shd val="clear" fill="002060"/>'),
    lambda at: docx(at, "", "<rPr><vanish/></rPr>"),
    lambda at: odt_span(at, 'color="#ffffff" background-color="#000080"'),
    lambda at: odt(at, '<p>Mud is secret deep.<hidden-paragraph condition="ooow:0"/></p>'),
    lambda at: html(at, 'style="color: white"', "body { background: url(night.png) }"),
    lambda at: html(at, 'class="a"', ".a { display: none } span.a { display: inline }"),
    lambda at: html(at, 'class="a"', "@media print { .a { display: none } }"),
    lambda at: rtf(at, r"\cf1\highlight2"),
    lambda at: tex(at, r"Mud is \colorbox{black}{\textcolor{white}{secret}} deep."),
    lambda at: slides(at, "FFFFFF", ground="002060"),
]


@pytest.mark.parametrize(("kind", "write"), UNSEEN)
def test_what_cannot_be_seen_is_left_out_and_pointed_out(tmp_path, kind, write):
    document = Document.read(write(tmp_path))
    [warning] = document.warnings
    assert document.text.split() == ["Mud", "is", "deep."]
    assert kind in warning and warning.endswith("1 word, “secret”.")


@pytest.mark.parametrize("write", SEEN)
def test_what_can_be_seen_stays(tmp_path, write):
    document = Document.read(write(tmp_path))
    assert (document.text, document.warnings) == ("Mud is secret deep.", ())


def test_a_tiny_letter_inside_a_word(tmp_path):
    tiny = run("q", '<sz val="2"/>')
    body = f"<p>{run('The es')}{tiny}{run('tuary is,')}{tiny}{run('very')}{tiny}{run('deep')}</p>"
    assert Document.read(word_file(tmp_path / "a.docx", body)).text == "The estuary is, very deep"


def test_docx_symbols_and_field_codes(tmp_path):
    begin, middle, end = (f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end"))
    inner = f"{begin}<r><instrText>PAGE</instrText></r>{middle}{run('4')}{end}"
    body = f"""<p><r><sym font="Symbol" char="F061"/><sym font="Wingdings" char="F04A"/></r>
        {run("b", '<rFonts ascii="Symbol"/>')}{begin}{run("IF ")}{inner}{middle}{run(" (Marsh)")}{end}</p>"""
    assert Document.read(word_file(tmp_path / "a.docx", body)).text == "α β (Marsh)"


def test_a_long_header_is_pointed_out(tmp_path):
    path = word_file(tmp_path / "a.docx", f"<p>{run('Mud')}</p>", header=f"<p>{run(LONG)}</p>" * 3)
    assert Document.read(path).warnings == ("Text in headers and footers was left out (60 words).",)


@pytest.mark.parametrize(
    "write",
    [
        lambda at: word_file(
            at / "a.docx",
            f'<p>{run(LONG)}</p><p><pPr><ind left="720"/></pPr>{run(LONG)}</p>'
            f'<p><pPr><ind left="720" hanging="720"/></pPr>{run(LONG)}</p>',
        ),
        lambda at: odt(
            at,
            f'<p>{LONG}</p><p style-name="A">{LONG}</p><list><p style-name="A">{LONG}</p></list>',
            '<style name="A"><paragraph-properties margin-left="1.27cm"/></style>',
        ),
        lambda at: saved(at / "a.rtf", rf"{{\rtf1 {LONG}\par\li720 {LONG}\par\pard {LONG}\par}}"),
        lambda at: tex(at, rf"{LONG}\begin{{quote}}{LONG}\end{{quote}}{LONG}"),
    ],
)
def test_an_indented_paragraph_is_a_quotation(tmp_path, write):
    assert Document.read(write(tmp_path)).text.split("\n\n") == [LONG, f"“{LONG}”", LONG]


@pytest.mark.parametrize(
    "write",
    [
        lambda at: word_file(
            at / "a.docx",
            f'<p>{run("Mud.")}<r><footnoteReference id="2"/></r>{run(" Sand.")}</p>',
            footnotes=f'<footnote id="2"><p>{run("Marsh, 4.")}</p></footnote>',
        ),
        lambda at: odt(at, "<p>Mud.<note><note-body><p>Marsh, 4.</p></note-body></note> Sand.</p>"),
        lambda at: saved(at / "a.html", '<p>Mud.<sup><a href="#n">1</a></sup> Sand.<li id="n">Marsh, 4.'),
        lambda at: saved(at / "a.md", "Mud.[^a] Sand.\n\n[^a]: Marsh, 4."),
        lambda at: saved(at / "a.rtf", r"{\rtf1 Mud.{\footnote Marsh, 4.} Sand.\par}"),
        lambda at: tex(at, r"Mud.\footnote{Marsh, 4.} Sand."),
    ],
)
def test_a_footnote_is_tied_to_its_mark(tmp_path, write):
    document = Document.read(write(tmp_path))
    assert (document.text, document.notes) == ("Mud. Sand.\n\nMarsh, 4.", ((4, 12, 21),))


@pytest.mark.parametrize(
    "tag", ["<select>", "<title>", "<script src='a'/>", "<template>", "<del>", "<!--", "<nav>"]
)
@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_an_unclosed_tag_loses_nothing(tmp_path, name, tag):
    assert Document.read(saved(tmp_path / name, f"Mud\n\n{tag}\n\n<p>{LONG}</p>")).text.endswith(LONG)


def test_markdown_about_tags_and_with_an_uncalled_note(tmp_path):
    source = f"---\nNote: {LONG * 3}\n---\nOpen with <style> and close with </style>.\n\n[^a]: Uncalled."
    text = Document.read(saved(tmp_path / "a.md", source)).text
    assert LONG in text and text.endswith("Open with <style> and close with </style>.\n\nUncalled.")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_markdown_front_matter_and_linked_pictures(tmp_path, end):
    source = end.join(["---", "title: A", "---", "![](logo.png) Mud ![](page.png)"])
    document = Document.read(saved(tmp_path / "a.md", source))
    assert document.text == "Mud"
    assert [each.partition(". ")[0] for each in document.warnings] == [
        "A picture that may hold text was not read (after “Mud”)"
    ]


def test_tex(tmp_path):
    saved(tmp_path / "other.tex", "Elsewhere")
    source = r"""\documentclass{article}\usepackage[T1]{fontenc}\geometry{margin=1in}\newcommand{\place}{the quay}
        \title{Ferries}\begin{document}\maketitle\section*{Tides}\label{a} % unseen
        A caf\'e on \place{} sold ``tea'' --- 5\% \texttt{off}~\cite[p.~3]{marsh}, \mine{they say}.

        \input{other}\iffalse unseen \fi\begin{itemize}\item $\alpha$ \href{http://a}{rays}\end{itemize}
        \begin{thebibliography}{9}\bibitem{marsh} Marsh, J.\end{thebibliography}\end{document} unseen"""
    document = Document.read(saved(tmp_path / "a.tex", source))
    assert document.text.split("\n\n") == [
        *[
            "Ferries",
            "Tides",
            "A café on the quay sold “tea” — 5% off , they say.",
            "α rays",
            "References",
            "Marsh, J.",
        ]
    ]
    assert len(document.notes) == 1
    assert document.warnings == ("The file “other”, which this one includes, was not read as part of it.",)


def test_tex_commands_cannot_multiply_without_end(tmp_path):
    names = [rf"\z{letter}" for letter in "abcdefghijklmnop"]
    source = "".join(rf"\def{name}{{{following * 9}}}" for name, following in pairwise(names))
    with pytest.raises(RetoldError, match="too large"):
        Document.read(tex(tmp_path, source + r"\za"))


def test_notebook(tmp_path):
    cells = [
        {"cell_type": "markdown", "source": ["# Tides\n", "The *mud* <b hidden>secret</b>"]},
        {"cell_type": "code", "source": "if a <b:\n    pass", "outputs": [{"text": [f"{LONG}\n"] * 3}]},
    ]
    document = Document.read(saved(tmp_path / "a.ipynb", json.dumps({"cells": cells})))
    assert document.text == "Tides\n\nThe mud\n\nif a <b:\npass"
    assert document.warnings == (
        "Hidden text was left out (cell 1): 1 word, “secret”.",
        "Text in the output of code was left out (60 words).",
    )


def test_epub(tmp_path):
    head = '<?xml version="1.0"?><html><head><title/><link rel="stylesheet" href="../a.css"/></head>'
    chapters = [f'{head}<body><p>Café.</p><p class="a">secret</p></body></html>', f"<p>{LONG}</p>"]
    document = Document.read(epub_file(tmp_path / "a.epub", chapters, **{"a.css": ".a { color: #fff }"}))
    assert (document.text, len(document.warnings)) == (f"Café.\n\n{LONG}", 1)


def test_slides_are_pages(tmp_path):
    deck = pptx.Presentation()
    for title in "Tides", "", "Skipped", "Mud":
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.element.set("show", str(int(title != "Skipped")))
    slide.shapes.add_table(1, 1, 0, 0, Inches(1), Inches(1)).table.cell(0, 0).text = "Cell"
    slide.notes_slide.notes_text_frame.text = "Spoken"
    deck.save(tmp_path / "a.pptx")
    document = Document.read(tmp_path / "a.pptx")
    assert (document.text.split(), document.pages) == (["Tides", "Mud", "Cell", "Spoken"], (0, 7, 7, 7))
    assert document.warnings == ("Hidden text was left out (slide 3): 1 word, “Skipped”.",)


@pytest.mark.parametrize("name", ["a.doc", "a.docx"])
def test_a_word_file_is_known_by_its_content(tmp_path, name):
    assert Document.read(saved(tmp_path / name, r"{\rtf1\ansi\ansicpg1250 M\'b3yn}")).text == "Młyn"


@pytest.mark.parametrize("suffix", [".doc", ".rtf", ".pptx", ".epub", ".ipynb"])
def test_damaged_files_are_named(tmp_path, suffix):
    with pytest.raises(RetoldError, match=re.escape(f"a{suffix}: corrupt")):
        Document.read(saved(tmp_path / f"a{suffix}", LONG))


def test_pages_files_and_bundles_get_advice(tmp_path):
    saved(tmp_path / "b.pages/Index.zip", "PK")
    for path in saved(tmp_path / "a.PAGES", "PK"), tmp_path / "b.pages":
        with pytest.raises(RetoldError, match="export it as Word"):
            Document.read(path)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"{LONG} A naïve café charges £5.", "cp1252"),
        ("Паром был единственной дорогой через устье реки до постройки моста.", "koi8-r"),
        ("河口のフェリーは毎朝早く出発し、村人と荷物を対岸の市場へ運んでいました。", "cp932"),
    ],
)
def test_legacy_encodings(tmp_path, text, encoding):
    document = Document.read(saved(tmp_path / "a.txt", text.encode(encoding)))
    assert (document.text, document.warnings) == (text, ())


def test_a_doubtful_encoding_is_named(tmp_path):
    mixed = f"It’s “deep”. {LONG}".encode() + b" A caf\xe9 is near."
    assert "encoding" in Document.read(saved(tmp_path / "a.txt", mixed)).warnings[0]
    mislabelled = '<meta charset="utf-8">Un été près de la rivière'.encode("cp1252")
    assert "encoding" in Document.read(saved(tmp_path / "a.html", mislabelled)).warnings[0]
