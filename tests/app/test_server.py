"""The app's server and its store, without a browser."""

import http.client
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote, urlsplit

import psutil
import pytest
from batch_support import library_findings

from retold.app import uploads
from retold.app.store import DATABASE, Result, Store
from retold.checking.findings import Decision
from retold.errors import RetoldError
from retold.outputs.findings_file import save_findings

STORED = Path(__file__).parents[1] / "stored" / "serve-1.sqlite"


def call(address, method, path="", body=None, **headers):
    """The status and the body of the answer. A `path` from the root replaces the token."""
    parts = urlsplit(address)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        target = path if path.startswith("/") else parts.path + path
        connection.request(method, target, json.dumps(body) if isinstance(body, dict) else body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def create(address, **settings):
    return "checks/" + json.loads(call(address, "POST", "checks", settings)[1])["id"]


def upload(address, check, name, content=b"Some words.", **headers):
    return call(address, "PUT", f"{check}/files/documents?name={quote(name)}", content, **headers)


def listing(address):
    return json.loads(call(address, "GET", "checks")[1])


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.1)
    pytest.fail("it did not happen")


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def finished(store, documents, known=(), content=b""):
    check = store.create("Essays", {})
    store.move(check, ["uploading"], "running")
    store.finish(check, Result("", documents, list(known), "old", content, content))
    return check


def test_it_answers_only_at_its_own_address(serving):
    with serving() as app:
        own = urlsplit(app.address)
        assert app.listener.getsockname()[0] == "127.0.0.1"
        assert call(app.address, "GET")[0] == call(app.address, "GET", Host=f"localhost:{own.port}")[0] == 200
        assert call(app.address, "POST", "checks", {}, Origin=f"http://{own.netloc}")[0] == 201
        for path in "/", "/checks", own.path[:-2] + "/", "/%C3%A9/":
            assert call(app.address, "GET", path)[0] == 403
        for headers in (
            {"Host": f"retold.invalid:{own.port}"},
            {"Origin": "http://retold.invalid"},
            {"Origin": f"http://127.0.0.1:{own.port + 1}"},
            {"Origin": "null"},
        ):
            assert call(app.address, "POST", "checks", {}, **headers)[0] == 403
        assert len(listing(app.address)) == 1
        assert [call(app.first_address, "GET")[0] for _ in range(2)] == [307, 403]
        if os.name == "posix":
            assert [path.stat().st_mode & 0o777 for path in (app.folder, app.folder / DATABASE)] == [
                0o700,
                0o600,
            ]
        with pytest.raises(RetoldError, match="another `retold serve` is using it"):
            Store(app.folder)


def test_uploads_have_limits_and_stay_in_their_folder(serving, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    with serving() as app:
        check = create(app.address)
        assert call(app.address, "POST", f"{check}/start") == (400, "There are no documents to check.")
        for name in "../a.txt", "/a.txt", "a/../../b.txt", "..\\a.txt", "a\0.txt", "", "a" * 300:
            assert upload(app.address, check, name)[0] == 400, name
        assert (
            upload(app.address, check, "big.zip", b"", **{"Content-Length": str(uploads.MOST_BYTES + 1)})[0]
            == 413
        )
        assert upload(app.address, check, "Zoë & co/#1?.txt")[0] == 204
        assert "two files have this name" in upload(app.address, check, "Zoë & co/#1?.txt")[1]
        assert [upload(app.address, check, name)[0] for name in ("b.txt", "c.txt")] == [204, 413]
        assert sorted(path.name for path in app.folder.parent.rglob("*.txt")) == [
            "#1_.txt" if os.name == "nt" else "#1?.txt",
            "b.txt",
        ]
        assert (
            upload(app.address, "checks/..", "a.txt")[0]
            == call(app.address, "DELETE", "checks/../")[0]
            == 404
        )
        for body in {"min_words": 2}, {"indexes": [0]}, {"indexes": "idx"}, b"[]", b"{":
            assert call(app.address, "POST", "checks", body)[0] == 400


def test_cancelling_ends_the_process_and_removes_the_files(serving):
    with serving() as app:
        before = set(psutil.Process().children())
        running, waiting = create(app.address), create(app.address)
        for check in running, waiting:
            for name in "a.txt", "b.txt":
                upload(app.address, check, name, b"Unmistakable words.")
            call(app.address, "POST", f"{check}/start")
        (process,) = wait_for(lambda: set(psutil.Process().children()) - before)
        for check in waiting, running:
            call(app.address, "POST", f"{check}/cancel")
        assert not process.is_running() and b"Unmistakable" not in on_disk(app.folder)
        assert [each["status"] for each in listing(app.address)] == ["cancelled"] * 2


def test_a_file_that_is_too_much_costs_only_itself(serving):
    with serving() as app:
        check = create(app.address)
        for name, content in {
            "a.md": b"Some words.",
            "b.txt": b"Others.",
            "list.md": b"- a\n" * 300_000,
        }.items():
            upload(app.address, check, name, content)
        call(app.address, "POST", f"{check}/start")
        wait_for(lambda: listing(app.address)[0]["status"] in ("done", "failed"))
        assert listing(app.address)[0]["message"].endswith("; 1 file not checked")


def test_a_check_that_was_running_at_a_crash_can_be_started_again(serving, tmp_path):
    command = [sys.executable, "-c", "from retold.cli import main; main()", "serve", "--no-browser"]
    with subprocess.Popen(
        [*command, "--folder", tmp_path / "kept"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            check, abandoned = create(address, name="Essays"), create(address)
            upload(address, check, "only.txt")
            upload(address, abandoned, "a.txt", b"Unmistakable words.")
            call(address, "POST", f"{check}/start")
            (worker,) = wait_for(psutil.Process(server.pid).children)
        finally:
            server.kill()
    wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    with serving() as app:
        assert [(each["name"], each["status"]) for each in listing(app.address)] == [
            ("Essays", "interrupted")
        ]
        assert b"Unmistakable" not in on_disk(app.folder)
        call(app.address, "POST", f"{check}/start")
        wait_for(lambda: listing(app.address)[0]["status"] == "failed")
        assert "only.txt: nothing to compare it with" in listing(app.address)[0]["message"]
    assert not list(tmp_path.rglob("only.txt"))


def test_a_deleted_check_leaves_nothing_on_the_disk(tmp_path):
    secret = os.urandom(100_000)  # which compression leaves as it is
    with closing(Store(tmp_path)) as store:
        check, other = finished(store, ["a"], content=secret), finished(store, ["b"], content=b"other")
        for note in "An earlier note", "A later note":
            store.review(check, lambda _, note=note: [Decision("source", ("s",), note=note * 50)])
        pieces = [secret[start : start + 16] for start in range(0, len(secret), 1000)] + [b"later note"]
        assert sum(piece in on_disk(tmp_path) for piece in pieces) > 90
        store.delete(check)
        assert not any(piece in on_disk(tmp_path) for piece in [*pieces, b"earlier note"])
        assert store.findings(other) == b"other"


def test_a_new_check_of_mostly_the_same_documents_takes_the_decisions_that_apply(tmp_path):
    made = Decision("source", ("s",), note="Set reading"), Decision("pair", ("a", "c"))
    with closing(Store(tmp_path)) as store:
        store.review(finished(store, ["a", "b", "c"]), lambda _: made)
        assert store.decisions(finished(store, ["a", "x", "y"], "axys")) == ()
        assert store.decisions(finished(store, ["a", "b", "late"], "abs")) == made[:1]


def test_two_windows_lose_none_of_each_others_decisions(serving, tmp_path):
    save_findings(library_findings(), tmp_path / "saved.json")
    with closing(Store(tmp_path / "kept")) as store:
        check = "checks/" + finished(store, ["a"], content=(tmp_path / "saved.json").read_bytes())
    one, other = (asdict(Decision("source", (name,))) for name in "ab")
    with serving() as app:
        for change in {"add": [one]}, {"add": [other]}, {"add": [one | {"note": "Why"}]}:
            held = json.loads(call(app.address, "POST", f"{check}/decisions", change)[1])
        assert [(each["ids"], each["note"]) for each in held] == [(["b"], ""), (["a"], "Why")]
        assert call(app.address, "POST", f"{check}/decisions", {"add": [{"kind": "all"}]})[0] == 400


def test_a_store_of_format_1(serving, tmp_path):
    (tmp_path / "kept").mkdir()
    shutil.copy(STORED, tmp_path / "kept" / DATABASE)
    with serving() as app:
        (check,) = listing(app.address)
        assert (check["name"], check["status"], check["decisions"]) == ("Essays", "done", 1)
        page = call(app.address, "GET", f"checks/{check['id']}/")[1]
        assert "e0 e1 e2" in page and "Set reading" in page
        found = json.loads(call(app.address, "GET", f"checks/{check['id']}/report.json")[1])
        assert found["documents"][0]["reused_words"] == 40


def test_a_folder_that_is_not_the_apps_is_refused_and_left_alone(tmp_path):
    (tmp_path / "essay.txt").write_text("Mine.")
    with pytest.raises(RetoldError, match="holds other files"):
        Store(tmp_path)
    shutil.copy(STORED, tmp_path / DATABASE)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(RetoldError, match="has format 2; this release reads 1"):
        Store(tmp_path)
    (tmp_path / DATABASE).write_bytes(b"Not a database." * 100)
    with pytest.raises(RetoldError, match=r"checks\.sqlite: file is not a database"):
        Store(tmp_path)
