"""A whole check or indexing run, beside other threads, inside a pool, and with a file that is too much."""

import multiprocessing
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from worker_support import crash_on

import retold
from retold import parallel
from retold.cli.check import EXAMPLE
from retold.files import documents, limits


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def shares(findings):
    return {Path(each.path).name: each.reused_share for each in findings.documents}


def test_threads_workers_and_a_pool_all_get_the_same_result(monkeypatch):
    check = partial(retold.check, sources="sources", as_class=True)
    expected = shares(check("essays"))
    assert max(expected.values()) > 0.2
    monkeypatch.setattr(parallel, "SECONDS_PER_PROCESS", 0)
    monkeypatch.setattr(parallel, "SECONDS_PER_THREAD", 0)
    with ThreadPoolExecutor(3) as threads:
        assert list(map(shares, threads.map(check, ["essays"] * 3))) == [expected] * 3
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert shares(pool.apply(check, ["essays"])) == expected


@pytest.mark.parametrize(
    ("markup", "lowered", "cause"),
    [
        (
            "<style>p div div div{color:red}</style>" + "<div>" * 4000,
            {"MAX_SECONDS": 1},
            "too large: reading it takes over 1 seconds",
        ),
        ("<b a=b>a</b>" * 1_000_000, {"MAX_MEMORY": 20_000_000}, "too large: reading it takes over 20 MB"),
        ("crash", {}, "crashed: the HTML parser stopped twice"),
    ],
    ids=["time", "memory", "crash"],
)
def test_a_file_that_is_too_much_for_its_parser_costs_only_itself(markup, lowered, cause, monkeypatch):
    expected = shares(retold.check("essays", sources="sources"))
    for name, value in lowered.items():
        monkeypatch.setattr(limits, name, value)
    if markup == "crash":
        monkeypatch.setattr(documents, "_parse", partial(crash_on, "bad.html"))
    Path("essays/bad.html").write_text(markup)
    findings = retold.check("essays", sources="sources")
    assert shares(findings) == expected
    assert [each.cause.startswith(cause) for each in findings.not_checked] == [True]
    changes = retold.build_index("essays", "index")
    assert changes.added == 3 and [each.startswith(cause) for each in changes.failures.values()] == [True]


def test_text_to_ignore_may_come_in_an_archive():
    with zipfile.ZipFile("prompts.zip", "w") as archive:
        for path in Path("sources").iterdir():
            archive.write(path)
    findings = retold.check("essays", sources=shutil.copytree("sources", "readings"), ignore="prompts.zip")
    assert shares(findings) == shares(retold.check("essays", sources="readings", ignore="sources"))
    assert shares(findings) != shares(retold.check("essays", sources="readings"))


def test_the_members_of_a_moodle_group_do_not_match_each_other():
    with zipfile.ZipFile("download.zip", "w") as archive:
        for number, name in enumerate(["Red-Ann Ek", "Red-Bo Li", "Blue-Cy Oz"]):
            essay = "essays/shore.txt" if name.startswith("Red") else "sources/tides.txt"
            archive.write(essay, f"{name}_{number}_assignsubmission_file/essay.txt")
    found = [(each.author, each.reused_share) for each in retold.check("download.zip").documents]
    assert found == [("Blue-Cy Oz", 0), ("Red", 0), ("Red", 0)]
