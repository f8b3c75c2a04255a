"""What several test files set up."""

import hashlib
import socket
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from retold.text.annotation import Token


@contextmanager
def serve(folder, failures=0):
    """Serve a folder on loopback, refusing the first requests. Yields the address and the paths asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            return self.send_error(503) if len(asked) <= failures else super().do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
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
