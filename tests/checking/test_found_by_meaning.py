"""What a check makes of passages that were found by meaning, and of files in different languages."""

# ruff: noqa: F811
import csv
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from batch_support import findings_of, shared
from meaning_support import MILL, OWN, by_meaning, encoder, mill_findings  # noqa: F401
from prose import prose, write

import retold
from retold.checking.decisions import file_ids
from retold.checking.findings import Checked, Decision, NotCompared
from retold.checking.languages import not_compared
from retold.checking.sides import matched_text
from retold.cli import main
from retold.outputs.terms import other_languages

ENGLISH, GERMAN = (" ".join(MILL[code]) for code in ("en", "de"))


@pytest.mark.parametrize(
    ("version", "wording", "language", "label"),
    [
        ("reworded", "paraphrased", "en", "paraphrased"),
        ("de", "translated", "de", "translated from German"),
        ("zh", "translated", "zh", "translated from Chinese"),
        ("ar", "translated", "ar", "translated from Arabic"),
    ],
)
def test_a_passage_counts_with_no_word_in_common_and_is_labelled(version, wording, language, label):
    findings = mill_findings(version)
    (essay,) = findings.documents
    (passage,) = essay.passages
    assert (passage.wording, passage.language, passage.source_language) == (wording, "en", language)
    assert essay.reused_words == passage.words == sum(len(MILL["en"][at].split()) for at in (0, 1, 3, 4))
    assert len(passage.sentences) == 4 and len(findings.links) == 1
    assert f"by meaning: 1 passage {label}\n" in retold.summary(findings)
    assert "not detected" not in " ".join(retold.summary(findings).split())


@pytest.mark.parametrize("version", ["de", "zh"])
def test_two_documents_each_get_their_side_and_neither_is_called_the_translation(version):
    findings = mill_findings(version, as_class=True)
    essay, mill = findings.documents
    (ours,), (theirs,) = essay.passages, mill.passages
    assert [(*pair[2:], *pair[:2]) for pair in theirs.sentences] == list(ours.sentences)
    counted = matched_text(mill.text, theirs)
    assert [each[2:-2] in counted for each in MILL[version]] == [True, True, False, True, True]
    assert findings.groups == (("essay.txt", "mill.txt"),)
    assert findings.links[0].direction.reason.startswith("the texts are in different languages")
    assert "translated to or from English" in retold.summary(findings)
    assert "translated from" not in retold.summary(findings)


def test_the_sides_decide_the_label_and_not_the_whole_files():
    texts = {"essay.txt": f"{prose(1)} {' '.join(MILL['reworded'])}", "mill.txt": f"{GERMAN * 5} {ENGLISH}"}
    passage = by_meaning(texts, "essay.txt", "mill.txt", MILL["reworded"], MILL["en"])
    (essay,) = findings_of(texts, [passage], sources=["mill.txt"]).documents
    assert essay.passages[0].wording == "paraphrased"


def test_a_copy_is_listed_before_a_longer_match_by_meaning_which_stands_in_for_it():
    texts = {"essay.txt": f"{prose(1, 80)} {ENGLISH}", "de.txt": GERMAN, "en.txt": ENGLISH[9:]}
    passages = [
        by_meaning(texts, "essay.txt", "de.txt", MILL["en"], MILL["de"], score=1.0),
        shared(texts, "essay.txt", "en.txt", ENGLISH[9:]),
    ]
    findings = findings_of(texts, passages, sources=["de.txt", "en.txt"])
    assert [(each.wording, each.also_in) for each in findings.documents[0].passages] == [
        ("verbatim", ("de.txt",))
    ]
    after = retold.decide(findings, [Decision("source", (file_ids(findings.documents)["en.txt"],))])
    assert [each.wording for each in after.documents[0].passages] == ["translated"]
    assert after.documents[0].reused_words == findings.documents[0].reused_words


def test_two_who_paraphrase_one_source_apart_are_traced_to_it_and_are_no_pair():
    texts = {"ann.txt": f"{prose(1, 80)} {ENGLISH}", "bob.txt": " ".join([prose(2, 80), *MILL["reworded"]])}
    texts["de.txt"] = GERMAN
    passages = [
        by_meaning(texts, "ann.txt", "de.txt", MILL["en"], MILL["de"]),
        by_meaning(texts, "bob.txt", "de.txt", MILL["reworded"], MILL["de"]),
        by_meaning(texts, "ann.txt", "bob.txt", MILL["en"], MILL["reworded"]),
    ]
    findings = findings_of(texts, passages, sources=["de.txt"], as_class=True)
    assert {each.second for each in findings.links} == {"de.txt"} and not findings.groups


def test_a_translation_is_credited_as_any_passage_is():
    def credit(essay):
        texts = {"essay.txt": f"{prose(1)}\n\n{essay}\n\n{prose(2)}", "de.txt": GERMAN}
        ours = [each[:-1] for each in MILL["en"][:2]]
        passage = by_meaning(texts, "essay.txt", "de.txt", ours, MILL["de"][:2])
        (found,) = findings_of(texts, [passage], sources=["de.txt"]).documents
        return found.passages[0].credit, bool(found.reused_words)

    two = " ".join(MILL["en"][:2])[:-1]
    assert credit(f"{two}.") == ("neither", True)
    assert credit(f"{two} (Brandt, 2011).") == ("cited", True)
    assert credit(f"“{two}” (Brandt, 2011).") == ("both", False)


def test_every_output_has_the_label_and_the_sentences(tmp_path):
    findings = mill_findings("de")
    retold.save_findings(findings, tmp_path / "saved")
    assert retold.load_findings(tmp_path / "saved") == findings

    retold.write_json(findings, tmp_path / "a.json")
    output = json.loads((tmp_path / "a.json").read_bytes())
    (passage,) = output["documents"][0]["passages"]
    assert (output["by_meaning"], passage["wording"], passage["source_language"]) == (
        True,
        "translated",
        "de",
    )
    last = passage["sentences"][-1]
    assert findings.documents[0].text[last["start"] : last["end"]] == MILL["en"][-1]
    assert GERMAN[last["source_start"] : last["source_end"]] == MILL["de"][-1]

    retold.write_csv(findings, tmp_path / "a.csv")
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [row[name] for name in ("wording", "language", "source_language", "sentence_pairs")] == [
        *("translated", "en", "de", "4")
    ]
    assert OWN[:12] not in row["excerpt"]

    retold.write_pan_xml(findings, tmp_path / "pan")
    (feature,) = ElementTree.parse(tmp_path / "pan" / "essay.xml").getroot()
    assert [feature.get(name) for name in ("type", "this_language", "source_language")] == [
        "translation",
        "en",
        "de",
    ]


def test_findings_of_format_2():
    """Never regenerate the file."""
    findings = retold.load_findings(Path(__file__).parents[1] / "stored" / "findings-2.json")
    (passage,) = findings.documents[0].passages
    assert (passage.wording, passage.source_language, len(passage.sentences)) == ("translated", "de", 4)
    assert findings.not_compared == (NotCompared("en", ("essay.txt",), {"zu": 2}, {}),)
    assert findings.by_meaning and findings.changed_sources == {"mill.txt": "missing"}
    assert "out of date for at least 1 source (1 missing)" in retold.summary(findings)


def test_a_check_by_words_says_which_languages_it_could_not_compare(tmp_path):
    essays = write(tmp_path / "essays", ann=ENGLISH, bob=prose(1), cy="".join(MILL["zh"]))
    sources = write(tmp_path / "sources", de=GERMAN, en=prose(2), figures="1 2 3 " * 50)
    findings = retold.check(essays, sources=sources, as_class=True)
    assert [(each.language, each.sources, each.other_documents) for each in findings.not_compared] == [
        ("en", {"de": 1}, {"zh": 1}),
        ("zh", {"de": 1, "en": 1}, {"en": 2}),
    ]
    assert "could not be compared with 1 source in German and 1 document in Chinese." in retold.summary(
        findings
    )
    assert "check again with --meaning" in retold.summary(findings)
    assert not retold.check(essays / "ann.txt", sources=sources / "en.txt").not_compared


def test_by_meaning_only_languages_that_the_model_lacks_are_not_compared():
    documents = [Checked(code, "", 0, 0, {}, (), language=code) for code in ("en", "de", "zu")]
    english, zulu = not_compared(documents[::2], {"de": 5, "zu": 1}, False, {"en", "de"})
    assert (english.sources, zulu.sources) == ({"zu": 1}, {"de": 5})
    assert not not_compared(documents[:2], {"de": 5}, True, {"en", "de"})


def test_many_languages_are_summed_up():
    entry = NotCompared("en", (), {"de": 9, "fr": 3, "es": 2, "it": 1, "pt": 1}, {})
    assert other_languages(entry).endswith("2 sources in Spanish and 2 sources in other languages")


def test_without_the_switch_the_extra_is_not_imported(tmp_path):
    script = (
        "import sys; from retold.cli import main; main(['check', '--example', '--html', sys.argv[1]]);"
        "sys.exit(sorted({'ctranslate2', 'tokenizers', 'safetensors', 'huggingface_hub'} & {*sys.modules}) or 0)"
    )
    run = subprocess.run([sys.executable, "-c", script, tmp_path / "a.html"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "") and "reused" in run.stdout


def test_a_missing_extra_or_model_is_refused_before_any_document_is_read(tmp_path, monkeypatch, capsys):
    pytest.importorskip("ctranslate2")
    stages, essays = [], write(tmp_path / "essays", ann=ENGLISH, bob=GERMAN)
    with pytest.raises(retold.RetoldError, match="nowhere: not a folder"):
        retold.check(
            essays, meaning=True, meaning_model="nowhere", progress=lambda *told: stages.append(told)
        )
    assert not stages
    with pytest.raises(retold.RetoldError, match="of no use without meaning=True"):
        retold.check(essays, meaning_model=tmp_path)
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    assert main(["check", str(essays), "--meaning-model", str(tmp_path)]) == 1
    assert 'again as ".[meaning]"' in capsys.readouterr().err


def test_the_command_finds_a_translation(encoder, tmp_path, capsys):
    essays = write(tmp_path / "essays", ann=f"{prose(1, 150)} {ENGLISH} {prose(2, 150)}")
    sources = write(tmp_path / "sources", de=GERMAN, en=prose(3))
    assert main(["check", str(essays), "--sources", str(sources), "--meaning"]) == 0
    printed = capsys.readouterr().out
    assert "1 passage translated from German" in printed and "could not be compared" not in printed
