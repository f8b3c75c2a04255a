"""From a corpus's entry in the config to its unpacked files: mirror or download, checksum, unpack."""

import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Mapping
from lzma import LZMAError
from pathlib import Path
from typing import Any

import pooch
import requests

from retold.errors import RetoldError
from retold.studies import tools

_RETRIES = 3
_LATER_VOLUME = re.compile(r"\.part0*(?!1\.)[1-9]\d*\.rar$")


def mirrored(corpus: Mapping[str, Any]) -> dict[Path, str]:
    """The corpus's archives in `RETOLD_MIRROR` with their checksums: its repack, or the official files."""
    if not (mirror := os.environ.get("RETOLD_MIRROR")):
        return {}
    for files in (corpus.get("repack", {}), corpus.get("files", {})):
        found = {Path(mirror, name): checksum for name, checksum in files.items()}
        if any(path.exists() for path in found):
            return found
    return {}


def obtain(corpus: Mapping[str, Any]) -> list[Path]:
    """The corpus's archives, verified."""
    if found := mirrored(corpus):
        for path, checksum in found.items():
            _verify(path, checksum)
        return list(found)
    if "url" not in corpus:
        names = ", ".join(corpus.get("repack") or corpus.get("files", {}))
        raise RetoldError(f"{names}: has no download, and is not in the folder that RETOLD_MIRROR names")
    return _download(corpus["url"], corpus["files"])


def _verify(path: Path, checksum: str) -> None:
    if not path.exists():
        raise RetoldError(f"{path}: this volume of the archive is missing")
    algorithm, expected = checksum.split(":")
    if (actual := pooch.file_hash(str(path), algorithm)) != expected:
        raise RetoldError(f"{path}: bad checksum: {algorithm} is {actual}, the config expects {expected}")


def _download(url: str, files: Mapping[str, str]) -> list[Path]:
    store = pooch.create(
        tools.cache() / "downloads", url.rstrip("/") + "/", registry=dict(files), retry_if_failed=_RETRIES
    )
    paths = []
    for name in files:
        try:
            paths.append(Path(store.fetch(name, progressbar=True)))
        except requests.RequestException as error:
            cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
            raise RetoldError(
                f"{store.get_url(name)}: could not download ({cause}). "
                "Try again, or put the file in a folder and name that in RETOLD_MIRROR."
            ) from error
        except ValueError as error:
            raise RetoldError(f"{store.get_url(name)}: bad checksum: {error}") from error
    return paths


def unpack(archives: list[Path], folder: Path, seven_zip: Path | None = None) -> None:
    """Unpack tar, zip and RAR archives into a folder, and then any zips that came out."""
    for archive in archives:
        if archive.suffix != ".rar":
            _unpack_plain(archive, folder)
        elif not _LATER_VOLUME.search(archive.name):
            _unpack_rar(archive, folder, seven_zip or tools.provide(tools.SEVEN_ZIP) / "bin" / "7zz")
    for inner in sorted(folder.rglob("*.zip")):
        if "__MACOSX" not in inner.parts:
            _unpack_plain(inner, inner.with_suffix(""))


def _unpack_plain(archive: Path, folder: Path) -> None:
    try:
        shutil.unpack_archive(archive, folder, filter=None if archive.suffix == ".zip" else "data")
    except (shutil.ReadError, tarfile.TarError, zipfile.BadZipFile, LZMAError, EOFError) as error:
        raise RetoldError(f"{archive}: cannot be unpacked ({error})") from error


def _unpack_rar(archive: Path, folder: Path, seven_zip: Path) -> None:
    command = [str(seven_zip), "x", "-y", "-bd", f"-o{folder}", "--", str(archive)]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        missing = re.search(r"Missing volume : (.+)", done.stdout + done.stderr)
        cause = f"the volume {missing[1]} is missing" if missing else " ".join(done.stderr.split())
        raise RetoldError(f"{archive}: cannot be unpacked ({cause})")
