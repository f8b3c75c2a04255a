import json
from pathlib import Path

import pytest
from batch_support import class_findings, library_findings

from retold.checking.decisions import HEADER, decide, file_ids, read_decisions
from retold.checking.findings import Checked, Decision
from retold.errors import RetoldError

STORED = Path(__file__).parents[1] / "stored" / "decisions-1.json"


def about(findings, *paths):
    ids = file_ids(findings.documents)
    return Decision("source" if len(paths) == 1 else "pair", tuple(ids[path] for path in paths))


def test_a_dismissed_pair_leaves_both_shares_and_its_group():
    findings = class_findings()
    decided = decide(findings, [about(findings, "bob.txt", "ann.txt")])
    assert [(each.reused_words, each.passages) for each in decided.documents] == [(0, ())] * 4
    assert [each.words for each in decided.documents] == [each.words for each in findings.documents]
    assert (decided.links, decided.groups, decided.before) == ((), (), findings)
    assert decide(decided, []) == findings


def test_another_source_stands_in_for_a_dismissed_one_but_never_raises_the_share():
    findings = library_findings()
    for gone, words, source in (["best.txt"], 40, "next.txt"), (["best.txt", "next.txt"], 30, "last.txt"):
        decided = decide(findings, [about(findings, path) for path in gone])
        (document,) = decided.documents
        assert (document.reused_words, [each.source for each in document.passages]) == (words, [source])
        assert [each.second for each in decided.links] == [source]
    decided = decide(findings, [about(findings, "next.txt")])
    assert (decided.documents[0].passages[0].also_in, decided.links) == (("last.txt",), findings.links)


def test_nothing_stands_in_for_a_dismissed_passage():
    findings = library_findings()
    decided = decide(findings, [Decision("passage", (findings.documents[0].passages[0].id,))])
    assert (decided.documents[0].reused_words, decided.links) == (0, ())


def test_decisions_about_other_files_are_passed_over():
    findings = library_findings()
    assert (
        decide(findings, [about(class_findings(), "ann.txt", "bob.txt"), Decision("passage", ("p0",))])
        is findings
    )


def test_a_files_id_follows_its_name_and_text_and_not_its_folder():
    def ids(**texts):
        return list(
            file_ids(
                [Checked(path.replace("_", "/"), text, 1, 0, {}, ()) for path, text in texts.items()]
            ).values()
        )

    assert (
        ids(up_ann_essay="a")[0] == ids(all_ann_essay="a", all_late_essay="b")[0] != ids(up_ann_essay="b")[0]
    )
    copies = ids(up_ann_essay="a", up_bob_essay="a")
    assert copies == ids(all_ann_essay="a", all_bob_essay="a") and len(set(copies)) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_decisions_of_format_1_however_they_were_saved_again(tmp_path, encoding):
    (tmp_path / "d.json").write_text(STORED.read_text("utf-8"), encoding, newline="\r\n")
    decisions = read_decisions(tmp_path / "d.json")
    assert [each.kind for each in decisions] == ["source", "pair", "passage"]
    assert decisions[0].note == "Set reading – allowed"
    assert decide(library_findings(), decisions[:1]).documents[0].reused_words == 40
    assert decide(library_findings(), decisions[:2]).documents[0].reused_words == 30
    assert decide(library_findings(), decisions).documents[0].reused_words == 0


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": "findings"}, "not a file of decisions"),
        ({"format": 2}, "format 2; this release reads 1"),
        ({}, "has no list of decisions"),
        ({"decisions": [{"kind": [], "ids": ["a"]}]}, "decision 1: its kind"),
        ({"decisions": [{"kind": "source", "ids": "a"}]}, "decision 1: has no list of ids"),
        ({"decisions": [{"kind": "pair", "ids": ["a", "a"]}]}, "its kind takes 2"),
        ({"decisions": [{"kind": "source", "ids": ["a"], "note": 3}]}, "its note must be text"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, fields, message):
    (tmp_path / "d.json").write_text(json.dumps(HEADER | fields))
    with pytest.raises(RetoldError, match=f"d.json: .*{message}"):
        read_decisions(tmp_path / "d.json")
