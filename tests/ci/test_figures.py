"""The command that writes the docs' figures."""

import json
import sys

import pytest
from project import ROOT, Project

TEMPLATE = (
    "<!-- figures\n|---|\n| {a.b-c.right:.1%ci} | {a.b-c.right:.0p} | {a.pairs:,} | {r.s.f:.2f} |\n-->\n"
)
END = "<!-- end of figures -->\n"


@pytest.fixture
def figures(tmp_path):
    right = {"right": 0.704, "right_low": 0.66, "right_high": 0.748}
    (tmp_path / "metrics.json").write_text(json.dumps({"a": {"b-c": right, "pairs": 4065}}))
    (tmp_path / "r.s.json").write_text(json.dumps({"format": 1, "metrics": {"f": 0.5}}))
    command = [
        sys.executable,
        ROOT / ".ci/figures.py",
        "page.md",
        "--metrics=metrics.json",
        "--metrics=r.s.json",
    ]
    return lambda *options, fails=False: Project(tmp_path).run(*command, *options, fails=fails)


def test_a_stale_page_fails_the_check_until_it_is_written(figures, tmp_path):
    page, stale = tmp_path / "page.md", f"Before {{a.pairs}}\n{TEMPLATE}old\n{END}After\n"
    page.write_text(2 * stale)
    assert "page.md: its figures are stale" in figures("--check", fails=True)
    assert page.read_text() == 2 * stale
    figures()
    assert page.read_text() == 2 * stale.replace("old", "|---|\n| 70.4% (66.0–74.8) | 70 | 4,065 | 0.50 |")
    figures("--check")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEMPLATE.replace("a.pairs", "a.pears") + END, "there is no figure a.pears"),
        (f"{TEMPLATE}Prose that must not be lost.\n{TEMPLATE}{END}", "a template lacks"),
    ],
)
def test_a_broken_template_is_named_and_the_page_is_left_alone(figures, tmp_path, text, message):
    (tmp_path / "page.md").write_text(text)
    assert f"page.md: {message}" in figures(fails=True)
    assert (tmp_path / "page.md").read_text() == text
