"""Getting the sentence encoder: from its hub or from a folder, checked, converted once, and kept in the user's cache.

This module imports none of the extra's libraries until the encoder is asked for.
"""

import hashlib
import os
import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path
from tqdm import tqdm

from retold.errors import RetoldError
from retold.files.failures import reported
from retold.files.writing import Place
from retold.parallel import Progress

if TYPE_CHECKING:
    from retold.meaning.encoding.encoder import Encoder

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CHECKSUMS = {
    "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
}
"""The SHA-256 of each published file. The judges of passages are trained for exactly these."""
MEGABYTES = 480
LANGUAGES = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr my nl no pl pt ro "
    "ru sk sl sq sr sv th tr uk ur vi zh"
)
"""Those that the model was trained to translate between, in the codes of `language_of`."""

_CONVERSION = 1  # raise it when a converted folder changes, so that those in users' caches are made again
_DOWNLOADING, _PREPARING = "Downloading the model", "Preparing the model"
_LIBRARIES = ("ctranslate2", "huggingface_hub", "safetensors", "tokenizers")


def require_meaning() -> None:
    """Raise a `RetoldError` that says what to install, unless the extra's libraries are there."""
    if not all(map(find_spec, _LIBRARIES)):
        raise RetoldError(
            "matching by meaning needs the extra 'meaning': install Retold again as \".[meaning]\""
        )


def kept_folder() -> Path:
    """Where the converted model is kept. It is whole if it exists."""
    root = Path(os.environ.get("RETOLD_CACHE") or user_cache_path("retold")).resolve()
    return root / f"{REPOSITORY.rpartition('/')[2]}-{_CONVERSION}"


def load_encoder(folder: Place | None = None, progress: Progress | None = None) -> "Encoder":
    """The encoder, made from the published files in `folder`, or else from those on the hub.

    Only the first use without a `folder` touches the network. `progress` is told of the download in megabytes.
    """
    require_meaning()
    given, kept = None if folder is None else _verified(Path(folder)), kept_folder()
    if not kept.exists():
        from filelock import FileLock  # here, as it would slow the start of every check

        with reported(kept.parent):
            kept.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{kept}.lock"):
                if not kept.exists():  # another process may have made it meanwhile
                    _make(kept, given, progress or (lambda *_: None))
    return _opened(kept)


@cache
def _opened(kept: Path) -> "Encoder":
    from retold.meaning.encoding.encoder import Encoder

    try:
        return Encoder(kept)
    except Exception as error:  # the tokenizer raises nothing narrower
        raise RetoldError(
            f"{kept}: the model is damaged ({error}); delete this folder and try again"
        ) from error


def _verified(folder: Path) -> Path:
    """The folder, if it holds the model's files as they were published."""
    needed = f"give a folder with {', '.join(CHECKSUMS)} from https://huggingface.co/{REPOSITORY}"
    if not folder.is_dir():
        raise RetoldError(f"{folder}: not a folder; {needed}")
    if missing := [name for name in CHECKSUMS if not (folder / name).is_file()]:
        raise RetoldError(f"{folder}: has no {missing[0]}; {needed}")
    for name in CHECKSUMS:
        if not _is_as_published(folder / name):
            raise RetoldError(
                f"{folder / name}: has the wrong checksum, so it is damaged or of another model; {needed}"
            )
    return folder


def _is_as_published(path: Path) -> bool:
    with reported(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == CHECKSUMS[path.name]


def _make(kept: Path, given: Path | None, progress: Progress) -> None:
    """Under the lock. The work is done beside `kept`, where the next attempt clears what a killed one left."""
    from retold.meaning.encoding.conversion import convert

    work = Path(f"{kept}.partial")
    shutil.rmtree(work, ignore_errors=True)
    (converted := work / "converted").mkdir(parents=True)
    try:
        published = given or _download(work / "published", progress)
        progress(_PREPARING, 0, 0)
        with tqdm(
            desc=f"{_PREPARING}, which is done only once", bar_format="{desc}…", disable=None, leave=False
        ):
            convert(published, converted)
        converted.rename(kept)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _download(folder: Path, progress: Progress) -> Path:
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.errors import HTTPError

    # The library has read its variables by now. Its other way to download, Xet, cannot be cancelled from a bar.
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    received = 0

    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"desc": _DOWNLOADING, "disable": None, "leave": False})

        def update(self, size: int = 1) -> None:
            nonlocal received
            received += size
            progress(_DOWNLOADING, min(received // 10**6, MEGABYTES), MEGABYTES)
            super().update(size)

    progress(_DOWNLOADING, 0, MEGABYTES)
    instead = f"or put {', '.join(CHECKSUMS)} in a folder, and name it with --meaning-model"
    for name in CHECKSUMS:
        try:
            hf_hub_download(REPOSITORY, name, local_dir=folder, token=False, tqdm_class=Bar)
        except (OSError, HTTPError) as error:
            cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
            raise RetoldError(
                f"the model {REPOSITORY} ({MEGABYTES} MB) could not be downloaded from {constants.ENDPOINT}: "
                f"{cause}. It is needed once: try again with a connection, {instead}"
            ) from error
        if not _is_as_published(folder / name):
            raise RetoldError(
                f"{name} of {REPOSITORY} has the wrong checksum, so it was damaged on the way or its publisher "
                f"has changed it, and it was not kept. Try again, upgrade Retold, {instead}"
            )
    return folder
