import random
from pathlib import Path

import pytest
from document_support import FORMATS, write_document
from prose import prose, write

import retold
from retold.errors import RetoldError

OWN, MORE, TAKEN, OTHER = prose(0), prose(1), prose(2, 90), prose(3, 90)
SOURCE = f"{prose(4)} {TAKEN} {prose(5)} {OTHER} {prose(6)}"


@pytest.fixture
def check(tmp_path):
    def check(text, ignore=(), **sources):
        folder = write(tmp_path / "sources", **sources or {"book": SOURCE, "unrelated": prose(7)})
        return retold.check(write(tmp_path / "essays", essay=text), sources=folder, ignore=ignore).documents[
            0
        ]

    return check


def count(text):
    return pytest.approx(len(text.split()), rel=0.05)


def test_a_copy_is_found_with_its_offsets_and_share(check):
    document = check(f"\ufeff{OWN}\r\n\r\n{TAKEN}\r\n{MORE}")
    (passage,) = document.passages
    assert (
        document.text[passage.start : passage.end]
        == TAKEN
        == SOURCE[passage.source_start : passage.source_end]
    )
    assert (Path(passage.source).name, passage.wording, passage.start) == (
        "book.txt",
        "verbatim",
        len(OWN) + 4,
    )
    assert (
        document.reused_words == count(TAKEN)
        and document.reused_share == document.reused_words / document.words
    )


def test_a_shared_topic_is_not_reuse(check):
    assert check(prose(4, 900), book=prose(5, 900)).passages == ()


def test_rewording_is_labelled(check):
    def edited(text, every):
        return " ".join("indeed" if place % every == 2 else word for place, word in enumerate(text.split()))

    document = check(f"{OWN} {edited(TAKEN, 12)} {MORE} {edited(OTHER, 3)} {prose(8)}")
    assert [each.wording for each in document.passages] == ["light", "heavy"]


def test_a_long_passage_shuffled_from_end_to_end_is_one_passage(check):
    words = prose(5).split()
    shuffled = " ".join(random.Random(0).sample(words, len(words)))
    (passage,) = check(f"{OWN} {shuffled} {MORE}").passages
    assert passage.words == pytest.approx(len(words), rel=0.25) and passage.wording == "heavy"


def test_the_same_essay_gives_the_same_passages_in_every_format(tmp_path):
    essays = [write_document(tmp_path / f"essay{suffix}", [OWN, TAKEN, MORE]) for suffix in FORMATS]
    found = retold.check(essays, sources=write(tmp_path / "sources", book=SOURCE)).documents
    assert len(found) == len(FORMATS)
    assert {tuple(each.source_text for each in document.passages) for document in found} == {(TAKEN,)}


def test_disguised_letters_hide_nothing_and_are_pointed_out(check):
    hidden = TAKEN.replace("o", "о").replace("e", "e\u200b")
    document = check(f"{OWN} {hidden} {MORE}")
    assert [each.wording for each in document.passages] == ["verbatim"] and len(document.disguises) > 30


def test_a_quotation_is_marked_and_not_counted(check):
    document = check(f"{OWN} “{TAKEN}” (Marsh, 2019) {MORE} {OTHER}")
    assert [[mark.kind for mark in each.marks] for each in document.passages] == [["quotation"], []]
    assert (document.marked_words["quotation"], document.reused_words) == (count(TAKEN), count(OTHER))


def test_quoting_the_whole_essay_hides_nothing(check):
    assert check(f"“{OWN} {TAKEN} {MORE}”").reused_words == count(TAKEN)


def test_an_ignored_prompt_is_discounted(check, tmp_path):
    document = check(f"{TAKEN} {OWN} {OTHER}", ignore=write(tmp_path, prompt=TAKEN.upper()) / "prompt.txt")
    assert (document.marked_words["ignored"], document.reused_words) == (count(TAKEN), count(OTHER))


def test_text_in_many_sources_is_boilerplate_and_counts_once(check):
    document = check(f"{OWN} {TAKEN}", **{f"book{n}": f"{prose(10 + n)} {TAKEN}" for n in range(8)})
    (passage,) = document.passages
    assert [mark.kind for mark in passage.marks] == ["boilerplate"] and len(passage.also_in) >= 4
    assert document.reused_words == document.marked_words["boilerplate"] == count(TAKEN)


def test_a_line_repeated_many_times_is_found_whole(check):
    text = "The harbour master counted seven ships at anchor.\n" * 20_000
    assert check(f"{OWN} {text}", book=text).reused_words == count(text)


def test_a_class_falls_into_groups_and_no_essay_matches_itself(tmp_path):
    original = f"{OWN} “{prose(9, 60)}” {MORE}"
    essays = {"a": original, "copy": original, "b": f"{prose(10)} {TAKEN}", "c": f"{TAKEN} {prose(11)}"}
    essays |= {"honest": prose(12), "d": f"{prose(13)} {OTHER}", "quoter": f"{prose(14)} “{OTHER}” [1]"}
    findings = retold.check(write(tmp_path, **essays))
    shares = {Path(each.path).stem: each.reused_share for each in findings.documents}
    assert (shares["a"], shares["copy"], shares["honest"], shares["quoter"]) == (1, 1, 0, 0)
    assert [[Path(path).stem for path in group] for group in findings.groups] == [["a", "copy"], ["b", "c"]]
    assert [link.direction.verdict for link in findings.links] == ["undecided"] * 3


def test_many_copies_of_one_essay_are_one_group(tmp_path):
    findings = retold.check(write(tmp_path, **{f"essay{n}": OWN for n in range(40)}))
    assert {each.reused_share for each in findings.documents} == {1} and list(map(len, findings.groups)) == [
        40
    ]


@pytest.mark.posix
def test_a_document_among_its_sources_does_not_match_itself(tmp_path):
    folder = write(tmp_path / "all", essay=OWN, book=SOURCE)
    (tmp_path / "link.txt").symlink_to(folder / "essay.txt")
    retold.build_index(folder, tmp_path / "index")
    for against in ({"sources": folder}, {"index": tmp_path / "index"}):
        assert retold.check(tmp_path / "link.txt", **against).documents[0].passages == ()


def test_what_cannot_be_checked_is_listed_and_the_rest_finish(tmp_path):
    essays, sources = (
        write(tmp_path / "e", good=TAKEN, unspaced="ເຮືອອອກຈາກທ່າແຕ່ເຊົ້າ" * 40),
        write(tmp_path / "s", book=SOURCE),
    )
    for folder in (essays, sources):
        (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    findings = retold.check([essays, tmp_path / "gone.txt"], sources=sources)
    assert [each.reused_share for each in findings.documents] == [1]
    assert [(Path(each.path).name, each.role) for each in findings.not_checked] == [
        ("broken.pdf", "document"),
        ("unspaced.txt", "document"),
        ("gone.txt", "document"),
        ("broken.pdf", "source"),
    ]


def test_a_check_against_nothing_is_refused(tmp_path):
    essay = write(tmp_path, essay=OWN) / "essay.txt"
    for against, message in [
        ({}, "nothing to compare it with"),
        ({"sources": write(tmp_path / "empty")}, "no readable source"),
        ({"sources": tmp_path / "gone"}, "gone: no such file or folder"),
        ({"index": tmp_path / "empty"}, "holds no index"),
    ]:
        with pytest.raises(RetoldError, match=message):
            retold.check(essay, **against)


def case(name):
    folder = Path(__file__).parents[1] / "cases" / name
    return retold.check(folder / "docs", ignore=folder / "prompt.txt")


def test_answers_that_share_only_an_ignored_prompt_make_no_pair():
    findings = case("ignore-still-pairs")
    assert [(each.passages, each.reused_share) for each in findings.documents] == [((), 0)] * 5
    assert (findings.links, findings.groups) == ((), ())


def test_an_ignored_prompt_does_not_dilute_the_share_of_identical_answers():
    assert [each.reused_share for each in case("ignore-dilutes-share").documents] == [1, 1]


def test_ids_differ_between_passages_but_not_with_the_working_folder_or_a_move(tmp_path, monkeypatch):
    def ids(*documents):
        return {each.id for document in retold.check(documents).documents for each in document.passages}

    for name in "abc":
        write(tmp_path / "class" / name, essay=OWN)
    first = ids(tmp_path / "class")
    monkeypatch.chdir((tmp_path / "class").rename(tmp_path / "moved") / "a")
    assert ids("../a", "../b", "../c") == first and len(first) == 6


def test_an_earlier_report_is_no_document_and_can_be_written_again(tmp_path):
    folder = write(tmp_path, a=OWN, b=MORE)
    retold.write_html(retold.check(folder), folder / "report.html")
    findings = retold.check(folder)
    assert [each.reused_share for each in findings.documents] == [0, 0]
    assert ["earlier" in each.cause for each in findings.not_checked] == [True]
    retold.write_html(findings, folder / "report.html")


@pytest.mark.parametrize("readable", [0, 1])
def test_a_batch_with_too_few_readable_documents_checks_none(readable, tmp_path):
    findings = retold.check(write(tmp_path, a=OWN * readable, b=""))
    assert (len(findings.documents), len(findings.not_checked)) == (0, 2)


@pytest.mark.parametrize("min_words", [4, -1, 8.5, "8"])
def test_a_bad_shortest_match_is_refused(min_words, tmp_path):
    with pytest.raises(RetoldError, match="5 or more"):
        retold.check(tmp_path, min_words=min_words)
