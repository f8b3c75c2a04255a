"""From a corpus's entry in the config to its unpacked files: mirror or download, checksum, unpack."""

import os
import re
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from lzma import LZMAError
from pathlib import Path
from typing import Any

from backports import tarfile  # Python's own cannot confine an archive to its folder before 3.11.4

from retold.errors import RetoldError
from retold.studies import tools
from retold.studies.corpora.download import download, mismatch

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
    """The corpus's archives, from the mirror or else downloaded, with their checksums verified."""
    if found := mirrored(corpus):
        for path, checksum in found.items():
            if (
                problem := mismatch(path, checksum)
                if path.exists()
                else "this volume of the archive is missing"
            ):
                raise RetoldError(f"{path}: {problem}")
        return list(found)
    if "url" not in corpus:
        names = ", ".join(corpus.get("repack") or corpus.get("files", {}))
        raise RetoldError(f"{names}: has no download, and is not in the folder that RETOLD_MIRROR names")
    folder = tools.cache() / "downloads"
    for name, checksum in corpus["files"].items():
        download(f"{corpus['url'].rstrip('/')}/{name}", folder / name, checksum)
    return [folder / name for name in corpus["files"]]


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
        if archive.suffix == ".zip":
            shutil.unpack_archive(archive, folder)
        else:
            with tarfile.open(archive) as file:
                file.extractall(folder, filter="data")
    except (shutil.ReadError, tarfile.TarError, zipfile.BadZipFile, LZMAError, EOFError) as error:
        raise RetoldError(f"{archive}: cannot be unpacked ({error})") from error


def _unpack_rar(archive: Path, folder: Path, seven_zip: Path) -> None:
    command = [str(seven_zip), "x", "-y", "-bd", f"-o{folder}", "--", str(archive)]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        missing = re.search(r"Missing volume : (.+)", done.stdout + done.stderr)
        cause = f"the volume {missing[1]} is missing" if missing else " ".join(done.stderr.split())
        raise RetoldError(f"{archive}: cannot be unpacked ({cause})")
