"""Getting the model, from a hub on loopback that serves three small files."""

# ruff: noqa: F811
import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants
from meaning_support import MILL, encoder  # noqa: F401
from support import free_port

from retold import RetoldError
from retold.meaning import hub
from retold.meaning.encoding import conversion

FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": bytes(3_000_000)}


def point_to(port, monkeypatch):
    address = f"http://127.0.0.1:{port}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
    )


@pytest.fixture
def served(tmp_path, monkeypatch):
    """An empty cache, and a hub with the `files` that notes the `requests`. A conversion only notes what it read."""
    state = SimpleNamespace(files=dict(FILES), requests=[], conversions=[], cache=tmp_path / "cache")

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.requests.append(self.headers)
            body = state.files.get(self.path.rpartition("/")[2], b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", len(body))
            self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    def convert(published, folder):
        state.conversions.append({name: (published / name).read_bytes() for name in FILES})
        (folder / "model.bin").write_text("converted")

    monkeypatch.setenv("RETOLD_CACHE", str(state.cache))
    monkeypatch.setattr(
        hub, "CHECKSUMS", {name: hashlib.sha256(each).hexdigest() for name, each in FILES.items()}
    )
    monkeypatch.setattr(conversion, "convert", convert)
    monkeypatch.setattr(
        "retold.meaning.encoding.encoder.Encoder", lambda folder: (folder / "model.bin").read_text()
    )
    monkeypatch.setattr("huggingface_hub.utils._http.time.sleep", lambda _: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        point_to(server.server_port, monkeypatch)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield state
        server.shutdown()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model").mkdir()
    for name, content in FILES.items():
        (tmp_path / "model" / name).write_bytes(content)
    return tmp_path / "model"


def left(served):
    return [path.name for path in served.cache.iterdir() if path.suffix != ".lock"]


def test_the_model_is_downloaded_once_with_progress_and_nothing_about_the_user(served, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "a token of the test's own")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    stages = []
    assert hub.load_encoder(progress=lambda *told: stages.append(told[:2])) == "converted"
    assert stages[-2:] == [("Downloading the model", 3), ("Preparing the model", 0)]
    assert served.conversions == [FILES] and left(served) == [hub.kept_folder().name]
    assert not any("Authorization" in each or each["User-Agent"].count(";") > 2 for each in served.requests)
    served.requests.clear()
    assert hub.load_encoder() == "converted" and not served.requests


def test_two_at_once_convert_once(served):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(hub.load_encoder, [None, None])) == ["converted"] * 2
    assert len(served.conversions) == 1


def test_a_changed_file_is_neither_used_nor_kept(served):
    served.files["model.safetensors"] = b"other weights"
    with pytest.raises(RetoldError, match=r"model\.safetensors .* has the wrong checksum.* --meaning-model"):
        hub.load_encoder()
    assert not served.conversions and not left(served)


def test_a_hub_that_lacks_the_model_or_does_not_answer_is_named(served, monkeypatch):
    served.files.clear()
    with pytest.raises(RetoldError, match=r"could not be downloaded from http://127\.0\.0\.1.*404"):
        hub.load_encoder()
    point_to(free_port(), monkeypatch)
    with pytest.raises(RetoldError, match=r"could not be downloaded .* try again with a connection"):
        hub.load_encoder()


def test_a_cancelled_or_killed_download_leaves_no_model(served):
    def cancel(_, done, __):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hub.load_encoder(progress=cancel)
    assert not left(served)
    (served.cache / f"{hub.kept_folder().name}.partial" / "converted").mkdir(parents=True)
    assert hub.load_encoder() == "converted" and left(served) == [hub.kept_folder().name]


def test_a_named_folder_needs_no_hub_and_is_needed_once(served, folder):
    assert hub.load_encoder(folder) == hub.load_encoder() == "converted"
    assert not served.requests and sorted(path.name for path in folder.iterdir()) == sorted(FILES)


def test_a_wrong_folder_is_refused_even_if_the_model_is_kept(served, folder):
    hub.load_encoder(folder)
    (folder / "model.safetensors").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(RetoldError, match=r"model\.safetensors: has the wrong checksum"):
        hub.load_encoder(folder)
    (folder / "tokenizer.json").unlink()
    with pytest.raises(RetoldError, match=r"model: has no tokenizer\.json; give a folder with config\.json"):
        hub.load_encoder(folder)
    with pytest.raises(RetoldError, match="nowhere: not a folder"):
        hub.load_encoder(folder / "nowhere")


def test_a_damaged_cache_says_what_to_delete(tmp_path, monkeypatch):
    monkeypatch.setenv("RETOLD_CACHE", str(tmp_path))
    hub.kept_folder().mkdir()
    with pytest.raises(RetoldError, match=r"-v2-\d+: the model is damaged .* delete this folder"):
        hub.load_encoder()


def test_the_real_model_opens_and_runs_with_no_network(encoder, monkeypatch):
    def refuse(*_, **__):
        raise AssertionError("the network was used")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    hub._opened.cache_clear()
    english, german = (hub.load_encoder().encode(MILL[code]) for code in ("en", "de"))
    assert (english @ german.T).argmax(axis=1).tolist() == [0, 1, 2, 3, 4]
