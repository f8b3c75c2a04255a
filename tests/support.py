"""What several test files set up."""

import hashlib
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from retold.studies.annotation.table import Token


@contextmanager
def serve(folder, answers=(), ranges=True):
    """Serve a folder on loopback. Yields the address, and a list of the requests with `path` and `headers`.

    `answers` are for the first requests: a status with which to refuse, or `cut` to hang up halfway.
    """
    asked, answers = [], iter(answers)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self)
            path, answer = folder / self.path[1:], next(answers, None)
            start = ranges * int(self.headers.get("Range", "bytes=0-")[6:-1])
            body = path.read_bytes()[start:] if path.exists() else b""
            status = (206 if start else 200) if body else (416 if path.exists() else 404)
            self.send_response(answer if isinstance(answer, int) else status)
            self.send_header("Content-Length", len(body))
            self.send_header("Retry-After", 7)
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if answer == "cut" else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def checksums(*paths):
    return {path.name: f"md5:{hashlib.md5(path.read_bytes()).hexdigest()}" for path in paths}


def conllu(text):
    """Sentences of tokens, without the rows for contractions and empty nodes."""
    blocks = ([line.split("\t") for line in block.splitlines()] for block in text.strip().split("\n\n"))
    return [
        [Token(*row[1:6], int(row[6]) - 1, row[7]) for row in rows if row[0].isdigit()] for rows in blocks
    ]
