from contextlib import contextmanager
from threading import Thread

import pytest

from retold.app.server import started


@pytest.fixture
def serving(tmp_path):
    """Runs the app on the test's own folder for the length of a block."""

    @contextmanager
    def running(**options):
        with started(tmp_path / "kept", **options) as app:
            thread = Thread(target=app.run)
            thread.start()
            try:
                yield app
            finally:
                app.server.should_exit = True
                thread.join()

    return running
