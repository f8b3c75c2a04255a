"""Starting and stopping the app."""

import secrets
import socket
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from retold.app.guard import HOST, Guard
from retold.app.routes import application
from retold.app.runner import Runner
from retold.app.store import Store
from retold.errors import RetoldError
from retold.search.store import opened

_SECONDS_TO_STOP = 5


@dataclass(frozen=True)
class App:
    address: str
    """With the token. It takes connections already, and answers them once `run` is called."""
    first_address: str
    """Leads to the address, once."""
    folder: Path
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        """Until Ctrl+C, or until `server.should_exit` is set."""
        self.server.run([self.listener])

    def open_browser(self) -> None:
        webbrowser.open(self.first_address)


@contextmanager
def started(folder: Path | None = None, port: int = 0, indexes: Sequence[Path] = ()) -> Iterator[App]:
    """The app on this machine's loopback address. `folder` keeps its checks, and port 0 is any free one."""
    for index in indexes:
        with opened(index):  # so that a wrong folder is refused now, and not after an upload
            pass
    with ExitStack() as stack:
        store = stack.enter_context(
            closing(Store(folder or user_data_path("retold", appauthor=False) / "checks"))
        )
        try:
            listener = stack.enter_context(socket.create_server((HOST, port)))
        except (OSError, OverflowError) as error:
            raise RetoldError(f"port {port} cannot be used ({error}); give another, or none") from error
        runner = stack.enter_context(closing(Runner(store)))
        token, ticket, port = secrets.token_hex(16), secrets.token_hex(16), listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(application(runner, token, [each.resolve() for each in indexes]), token, ticket, port),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            access_log=False,  # it would hold the token and the files' names
            log_level="warning",
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        origin = f"http://{HOST}:{port}"
        yield App(f"{origin}/{token}/", f"{origin}/{ticket}/", store.folder, uvicorn.Server(config), listener)
