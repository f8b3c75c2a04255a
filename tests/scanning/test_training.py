import json
import random
import re
from pathlib import Path

import pytest
from scan_support import address, garble, planted, share_inside

import retold
from retold.cli import main
from retold.errors import RetoldError
from retold.files.pairs import Pair
from retold.pan.cases import Case, Span
from retold.pan.plagdet import score
from retold.scanning.model import save_model
from retold.scanning.own_training import _folds, train_scan
from retold.scanning.planting import Example, excerpts, plant
from retold.scanning.scan import Scan, resolve
from retold.scanning.training import train
from retold.studies.report.content import NOT_RUN, Plot, Table
from retold.studies.report.study import Study
from retold.studies.scanning import section as report
from retold.studies.scanning.measures import measure


def paragraphs(year, count):
    sentences = address(year).split(". ")
    return [". ".join(sentences[first : first + 3]) + "." for first in range(0, 3 * count, 3)]


def halting(text):
    """A habit of rewriting that the shipped model has never met."""
    return re.sub(r" (of|to|in) ", r"; \1 ", text) + " Indeed."


@pytest.fixture(scope="module")
def pairs():
    return [Pair("", text, halting(text)) for text in paragraphs(1905, 80)]


@pytest.fixture(scope="module")
def examples():
    rng, made = random.Random(0), []
    for year in range(1880, 1904):
        host = address(year)[:6000]
        text, spans = plant(host, [garble(each) for each in paragraphs(year + 25, 9)[-2:]], rng)
        made += [Example(host, str(year), "hosts"), Example(text, str(year), "hosts", spans, ["garbled"] * 2)]
    return made


@pytest.fixture
def few_examples(monkeypatch):
    monkeypatch.setattr("retold.scanning.own_training._EXAMPLES_PER_FOLD", 70)


def test_a_model_from_own_pairs_finds_their_habit(pairs, tmp_path, monkeypatch, capsys, few_examples):
    monkeypatch.chdir(tmp_path)
    rows = (json.dumps({"original": pair.original, "rewritten": pair.rewritten}) for pair in pairs)
    Path("pairs.jsonl").write_text("\n".join(rows))
    assert main(["train-scan", "pairs.jsonl", "own.npz"]) == 0
    assert "without --clean" in capsys.readouterr().err
    gains = []
    for year in range(1906, 1912):
        texts = paragraphs(year, 12)
        text, span = planted(" ".join(texts[:-1]), halting(texts[-1]))
        own, shipped = retold.scan(text, model="own.npz"), retold.scan(text)
        gains.append(share_inside(span, own.passages) - share_inside(span, shipped.passages))
    assert sum(gains) > 1.5


def test_clean_documents_set_the_threshold(pairs, few_examples):
    adapted = train_scan(pairs, [address(year)[:7000] for year in range(1906, 1914)])
    assert adapted.after.clean <= 0.01 < adapted.after.rewritten
    assert adapted.model.provenance["pairs"] <= len(pairs)


def test_too_little_to_learn_from_is_refused(pairs):
    with pytest.raises(RetoldError, match="needs 40 pairs whose words differ, and there are 0"):
        train_scan([Pair("", pair.original, pair.original.upper()) for pair in pairs])
    with pytest.raises(RetoldError, match="4 groups"):
        train_scan([Pair("", pair.original, pair.rewritten, writer="one") for pair in pairs])
    with pytest.raises(RetoldError, match="4 different clean documents, and there are 1"):
        train_scan(pairs, [address(1906)] * 5)
    with pytest.raises(RetoldError, match="English prose"):
        train_scan(pairs, [f"Note {number}." for number in range(5)])


def test_training_does_not_overwrite_its_pairs(tmp_path, capsys):
    (tmp_path / "pairs.csv").write_text("original,rewritten\n")
    assert main(["train-scan", *[str(tmp_path / "pairs.csv")] * 2]) == 1
    assert "is an input" in capsys.readouterr().err


def test_neither_a_group_nor_an_original_lies_in_two_folds():
    folds = _folds([Pair("", f"text {n % 37}", "other", writer=f"writer {n % 11}") for n in range(60)])
    for key in ("original", "writer"):
        values = [{getattr(pair, key) for pair in fold} for fold in folds]
        assert sum(map(len, values)) == len(set().union(*values))


def test_training_anew_learns_and_gives_the_same_bytes(examples, tmp_path):
    for name in ("one", "two"):
        trained = train(examples, resolve().language, seed=1)
        save_model(trained.model, tmp_path / name)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    text, span = planted(address(1870)[:6000], garble(paragraphs(1912, 9)[-1]))
    assert share_inside(span, retold.scan(text, model=tmp_path / "one", threshold=0.5).passages) > 0.5


def test_planting_keeps_the_host_and_says_where_the_passages_are():
    host, passages = address(1900)[:3000], ["First passage.", "Second passage."]
    text, spans = plant(host, passages, random.Random(0))
    assert [text[start:end] for start, end in spans] == passages
    assert text.replace(" First passage. ", "").replace(" Second passage. ", "") == host


def test_excerpts_are_spread_over_the_documents_that_have_room():
    documents = [Example(address(1900)[:length], str(length), "set") for length in (500, 9000, 50_000)]
    found = excerpts(documents, 200, 6, random.Random(0))
    assert sorted(each.group for each in found) == ["50000"] * 3 + ["9000"] * 3
    assert all(each.text in address(1900) and 1200 <= len(each.text) <= 1600 for each in found)


def test_the_measures_are_pans_and_reach_the_report(examples):
    scanned = [(example, retold.scan(example.text, threshold=0.05)) for example in examples]
    scanned.append((Example("Short.", "note", "notes"), Scan(6, 0.9, "too short")))
    record = measure(scanned)
    cases = [Case(Span(str(n), *span)) for n, (each, _) in enumerate(scanned) for span in each.spans]
    marks = [Case(Span(str(n), m.start, m.end)) for n, (_, each) in enumerate(scanned) for m in each.passages]
    for name, value in vars(score(cases, marks).macro).items():
        assert record.metrics[f"cases.hosts.{name}"] == pytest.approx(value)
    clean = [result.flagged_share for example, result in scanned[:-1] if not example.spans]
    assert record.metrics["clean.hosts.share"] == pytest.approx(sum(clean) / len(clean))
    kept = [record.metrics[f"filter.hosts.at_{percent}_percent.kept"] for percent in (90, 50, 10, 1)]
    assert kept == sorted(kept) and kept[0] < kept[-1]
    assert "clean.notes.share" not in record.metrics

    record.metrics["threshold"] = 0.05
    config = {"scan": {"clean": {"corpora": ["pan25"]}, "unseen": {"corpora": []}}}
    study = Study(config, dict.fromkeys(["scan.reporting", "scan.training"], record), {}, ["pan25"])
    parts = report.sections(study)[0].parts
    rows = next(part.rows for part in parts if isinstance(part, Table) and part.name == "scan_clean")
    assert [row["Text marked"] for row in rows[1:]] == ["none judged", NOT_RUN]
    assert b"Share of the text kept" in next(part.svg for part in parts if isinstance(part, Plot))
