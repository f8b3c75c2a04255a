"""Downloads a corpus's archive into the cache that all studies share, and checks archives against checksums."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import requests
import urllib3
from filelock import FileLock
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential
from tqdm import tqdm

from retold.errors import RetoldError
from retold.files.failures import reported

# urllib3 repeats a refused request, after the pause that the server asks for in Retry-After if it gives one.
_REFUSALS = urllib3.Retry(
    5, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
)
_CUT_OFF = (urllib3.exceptions.ProtocolError, urllib3.exceptions.ReadTimeoutError)


def mismatch(path: Path, checksum: str) -> str:
    """How the file differs from a checksum such as `md5:…`. Empty if it does not."""
    algorithm, expected = checksum.split(":")
    with path.open("rb") as file:
        actual = hashlib.file_digest(file, algorithm).hexdigest()
    return f"bad checksum: {algorithm} is {actual}, the config expects {expected}" * (
        actual != expected.lower()
    )


def download(url: str, path: Path, checksum: str) -> None:
    """Jobs that want the same file wait for one of them. What a stopped job had got is not fetched again."""
    partial = path.with_name(f"{path.name}.partial")
    with reported(path), FileLock(f"{path}.lock"):
        if path.exists() and not mismatch(path, checksum):
            return
        try:
            _append_the_rest(url, partial)
        except (requests.RequestException, *_CUT_OFF) as error:
            response = getattr(error, "response", None)
            cause = type(error).__name__ if response is None else f"HTTP {response.status_code}"
            raise RetoldError(
                f"{url}: could not download ({cause}). "
                "Try again, or put the file in a folder and name that in RETOLD_MIRROR."
            ) from error
        if problem := mismatch(partial, checksum):
            partial.unlink()
            raise RetoldError(f"{url}: {problem}")
        partial.replace(path)


@retry(
    retry=retry_if_exception_type(_CUT_OFF),
    stop=stop_after_attempt(10),
    wait=wait_exponential(max=30),
    reraise=True,
)
def _append_the_rest(url: str, partial: Path) -> None:
    with partial.open("ab") as file, requests.Session() as session:
        session.mount(f"{urlsplit(url).scheme}://", requests.adapters.HTTPAdapter(max_retries=_REFUSALS))
        headers = {"User-Agent": f"Retold/{version('retold')}", "Accept-Encoding": "identity"}
        headers |= {"Range": f"bytes={file.tell()}-"} if file.tell() else {}
        response = session.get(url, headers=headers, stream=True, timeout=60)
        if response.status_code == requests.codes.range_not_satisfiable:  # nothing was left to fetch
            return
        response.raise_for_status()
        if response.status_code != requests.codes.partial_content:  # the server starts from the beginning
            file.truncate(file.seek(0))
        total = file.tell() + (response.raw.length_remaining or 0)
        with tqdm(
            desc=partial.stem, initial=file.tell(), total=total, unit="B", unit_scale=True, disable=None
        ) as bar:
            for chunk in response.raw.stream():
                bar.update(file.write(chunk))
