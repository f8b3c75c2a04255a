from pathlib import Path

import pytest

from retold.files.archives import File
from retold.files.authors import authors_by_folder, authors_in_downloads, moodle_groups, without_receipts

WHEN = "2026-03-01-09-15-00"


@pytest.mark.parametrize(
    "expected",
    [
        {
            "Zoë O_Neil_11_assignsubmission_file_/essay.docx": "Zoë O_Neil",
            "Zoë O_Neil_11_assignsubmission_onlinetext/onlinetext.html": "Zoë O_Neil",
            "Bo Li_12_assignsubmission_file_essay.pdf": "Bo Li",
            "Cy_13_assignsubmission_file/w.zip/Bo Li_12_assignsubmission_file/a.txt": "Cy",
            "grades.csv": None,
        },
        {"Participant_1_assignsubmission_file/a.txt": "Participant (1)"}
        | {"Participant_2_assignsubmission_file/a.txt": "Participant (2)"},
        {"drafts/Bo_1_assignsubmission_file/a.txt": "Bo", "finals/Bo_7_assignsubmission_file/a.txt": "Bo"},
        {
            "marshjane_4021_99310_My_essay-1.docx": "marshjane",
            "marshjane_LATE_4021_99377_work.zip/notes.txt": "marshjane",
            "okafor--nia_late_4022_99311_essay.pdf": "okafor--nia",
            "libo_4023_text.html": "libo (4023)",
            "libo_4024_99312_2026_1234_a.txt": "libo (4024)",
        },
        {
            f"Essay_1_j_marsh_attempt_{WHEN}_my_essay.docx": "j_marsh",
            f"Essay_1_j_marsh_attempt_{WHEN}.txt": "j_marsh",
            f"Essay_1_k_marsh_attempt_{WHEN}_work.zip/a.txt": "k_marsh",
        },
        {
            f"Opstel_{name}_poging_{WHEN}{rest}": name
            for name in ("jan", "piet")
            for rest in (".txt", "_a.pdf")
        },
        dict.fromkeys(["essay_2026_001_final.docx", "essay_2026_002_final.docx"]),
        dict.fromkeys(["ann_2026_001_final.docx", "bob_2026_002_final.docx"]),
        dict.fromkeys([f"scan_of_essay_{WHEN}_a.pdf", f"scan_of_essay_{WHEN}_b.pdf", "ann/essay.txt"]),
    ],
)
def test_a_download_names_its_authors_and_other_names_do_not(expected):
    found = authors_in_downloads([f"d.zip/{path}" for path in expected])
    assert {path: found.get(f"d.zip/{path}") for path in expected} == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["c"], {"c/ann/a.txt": "ann", "c/ann/old/b.txt": "ann", "c/bob.zip/a.txt": "bob", "c/x.txt": None}),
        (["c.zip"], {"c.zip/all/ann/a.txt": "ann", "c.zip/all/bob/a.txt": "bob"}),
        (["c", "d"], {"c/ann/a.txt": "ann", "c/bob/a.txt": "bob", "d/ann/a.txt": "ann"}),
        (["ann", "bob"], {"ann/a.txt": "ann", "ann/b.txt": "ann", "bob/a.txt": "bob"}),
        (["ann/a.txt", "bob/a.txt"], {"ann/a.txt": "ann", "bob/a.txt": "bob"}),
        (["."], {"ann/a.txt": "ann", "bob/a.txt": "bob"}),
        (["c"], {"c/a.txt": None, "c/b.txt": None}),
    ],
)
def test_a_folder_for_each_author(given, expected):
    found = authors_by_folder(list(expected), list(map(Path, given)))
    assert {path: found.get(path) for path in expected} == expected


def test_blackboards_form_is_a_document_only_if_the_answer_was_typed_into_it(tmp_path):
    forms = {
        "ann": "There is no student submission text data for this assignment.",
        "bob": "<p>My answer.</p>",
    }
    paths = [tmp_path / f"Essay_{name}_attempt_{WHEN}.txt" for name in forms]
    for path, text in zip(paths, forms.values(), strict=True):
        path.write_text(f"Name: Someone\nAssignment: Essay\n\nSubmission Field:\n{text}\n")
    assert [file.place for file in without_receipts([File(str(path), path) for path in paths])] == paths[1:]


@pytest.mark.parametrize(
    ("texts", "groups"),
    [
        ({"A-Ann": "a", "A-Bo-Li": "a", "B-Cy": "a", "B-Di": "a"}, ["A", "A", "B", "B"]),
        ({"G-1-Ann": "a", "G-1-Bo": "a", "G-2-Cy": "b", "G-2-Di": "b"}, ["G-1", "G-1", "G-2", "G-2"]),
        ({"G-1-Ann": "a", "G-2-Bo": "a", "G-3-Cy": "b"}, [None] * 3),  # one group copied another
        ({"Anne-Marie Li": "a", "Anne-Sophie Ek": "a", "Bo": "b"}, [None] * 3),
        ({"A-Ann": "a", "A-Bo": "b"}, [None] * 2),
    ],
)
def test_the_members_under_whom_moodle_repeats_a_groups_file_are_one_author(texts, groups, tmp_path):
    files = []
    for number, (name, text) in enumerate(texts.items()):
        (tmp_path / name).write_text(text)
        files.append(File(f"d.zip/{name}_{number}_assignsubmission_file/essay.txt", tmp_path / name))
    assert [moodle_groups(files).get(file.path) for file in files] == groups
