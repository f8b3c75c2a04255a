import json
import tarfile
from dataclasses import astuple
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retold.cli import main
from retold.pan.annotations import TRUTH, write_annotation
from retold.pan.breakdown import report
from retold.pan.cases import Case, Span
from retold.pan.pairs import Outcome
from retold.pan.plagdet import score


def case(start, end, source_start=None, source_end=None, kind="", source="src.txt"):
    origin = None if source_start is None else Span(source, source_start, source_end)
    return Case(Span("susp.txt", start, end), origin, kind)


def spans(*documents):
    return st.builds(
        lambda document, start, length: Span(document, start, start + length),
        st.sampled_from(documents),
        st.integers(0, 40),
        st.integers(1, 25),
    )


CASES = st.lists(st.builds(Case, spans("a", "b"), spans("a", "c")), min_size=1, max_size=8, unique=True)


def by_definition(cases, detections):
    """The paper's formulas on sets of characters: macro and micro precision and recall, and granularity."""

    def characters(each):
        sides = enumerate((each.passage, each.source))
        return {(side, span.document, at) for side, span in sides for at in range(span.start, span.end)}

    def common(one, other):
        shared = characters(one) & characters(other)
        return shared if len({side for side, *_ in shared}) == 2 else set()

    def shares(these, those):
        covered = [set().union(*(common(one, other) for other in those)) for one in these]
        whole = [characters(one) for one in these]
        macro = sum(len(part) / len(full) for part, full in zip(covered, whole, strict=True)) / len(these)
        return macro, len(set().union(*covered)) / len(set().union(*whole))

    hits = [count for one in cases if (count := sum(bool(common(one, other)) for other in detections))]
    return (*shares(detections, cases), *shares(cases, detections), sum(hits) / len(hits) if hits else 1)


@given(CASES, CASES)
def test_the_measures_follow_their_definitions_and_bounds(cases, detections):
    scores = score(cases, detections)
    macro, micro = scores.macro, scores.micro
    measured = macro.precision, micro.precision, macro.recall, micro.recall, macro.granularity
    assert measured == pytest.approx(by_definition(cases, detections))
    for measures in (macro, micro):
        assert all(0 <= value <= 1 for value in astuple(measures)[:3])
        assert measures.plagdet <= max(measures.precision, measures.recall) + 1e-12
        assert 1 <= measures.granularity <= len(detections)


@given(CASES, CASES)
def test_order_and_repeats_change_nothing(cases, detections):
    assert score(cases[::-1], detections * 2) == score(cases, detections)


def test_a_case_found_in_two_halves_is_penalised():
    macro = score([case(0, 100, 0, 100)], [case(0, 50, 0, 50), case(50, 100, 50, 100)]).macro
    assert astuple(macro) == pytest.approx((1 / log2(3), 1, 1, 2))


@pytest.mark.parametrize(
    ("cases", "detections", "plagdet"),
    [
        ([], [], 1),
        ([case(0, 9, 0, 9)], [], 0),
        ([], [case(0, 9, 0, 9)], 0),
        ([case(0, 9, 0, 9)], [case(0, 9, 0, 9), case(5, 5, 0, 9)], 1),
        ([case(0, 9, 0, 9)], [case(9, 18, 0, 9)], 0),
        ([case(0, 9, 0, 9)], [case(0, 9, 0, 9, source="other.txt")], 0),
        ([case(0, 9)], [case(0, 9)], 1),
    ],
    ids=["nothing", "silence", "false alarm", "empty detection", "touching", "wrong source", "intrinsic"],
)
def test_extremes(cases, detections, plagdet):
    scores = score(cases, detections)
    assert scores.macro.plagdet == scores.micro.plagdet == plagdet


def test_the_report_parts_kinds_and_counts_false_alarms():
    cases = [case(0, 10, 0, 10, "low"), case(20, 30, 20, 30, "high")]
    outcomes = [
        Outcome(cases, [case(0, 10, 0, 10)], "reuse"),
        Outcome([], [case(50, 60, 0, 10, source="other.txt")], "clean"),
        Outcome([], [], "clean"),
    ]
    result = report(outcomes)
    assert {kind: scores.macro.plagdet for kind, scores in result.kinds.items()} == {"low": 1, "high": 0}
    assert (result.groups["clean"].false_alarms, result.groups["clean"].clean_pairs) == (1, 2)
    assert (result.overall.scores.macro.precision, result.groups["reuse"].scores.macro.precision) == (0.5, 1)


@pytest.fixture
def folders(tmp_path):
    """One case, detected at the right place of the text and the wrong place of the source."""
    truth, detections = tmp_path / "truth", tmp_path / "detections"
    truth.mkdir()
    detections.mkdir()
    write_annotation(truth / "susp-src.xml", "susp.txt", [case(0, 10, 0, 10, "low")], TRUTH[0])
    write_annotation(detections / "susp-src.xml", "susp.txt", [case(0, 10, 50, 60)])
    return truth, detections


@pytest.mark.parametrize(("options", "plagdet"), [([], "0.000000"), (["--without-sources"], "1.000000")])
def test_the_command_scores_with_or_without_sources(folders, capsys, options, plagdet):
    assert main(["score", *map(str, folders), *options]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [row[-6] for row in rows if row[0] in ("all", "kind")] == [plagdet] * 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<document", "susp-src.xml: broken XML"),
        ('<?xml version="1.0" encoding="nonsense"?><document/>', "susp-src.xml: declares an encoding that"),
        ('<?xml version="1.0" encoding="Shift_JIS"?><document/>', "susp-src.xml: declares an encoding that"),
        (
            '<document reference="a"><feature name="detected-plagiarism"/></document>',
            "'this_offset' is missing",
        ),
        (None, "detections: no XML files"),
    ],
)
def test_the_command_names_what_it_cannot_read(folders, capsys, content, message):
    path = folders[1] / "susp-src.xml"
    path.write_text(content) if content else path.unlink()
    assert main(["score", *map(str, folders)]) == 1
    assert message in capsys.readouterr().err


def test_the_winners_detections_get_the_official_figures(mirror, samples, tmp_path, capsys):
    for path in (mirror / "pan13-text-alignment.tar.xz", *samples.glob("pan13-test-*-detections.tar.xz")):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.name.endswith(".xml") and "training" not in member.name:
                    (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    assert main(["score", str(*tmp_path.glob("*test-corpus*")), str(tmp_path / "detections"), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)

    scores = result["overall"]["scores"]
    assert [round(value, 6) for value in scores["macro"].values()] == [0.901184, 0.912114, 0.896478, 1.004689]
    assert [round(value, 6) for value in scores["micro"].values()] == [0.865100, 0.904483, 0.834388, 1.004689]
    clean, *reused = result["groups"].values()
    assert (clean["false_alarms"], clean["clean_pairs"]) == (3, 1000)
    plagdets = [round(part["scores"]["macro"]["plagdet"], 4) for part in reused]
    assert plagdets == [0.9854, 0.8845, 0.8753, 0.6353]
