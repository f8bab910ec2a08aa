"""Pretrained models: where they are looked for, and how they are fetched."""

import hashlib
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock

RETRY_REFUSED_SECONDS = 24 * 3600


def cache_folder() -> Path:
    """Shared by every library on this machine."""
    return Path(os.environ.get("SIGHTLINE_CACHE") or platformdirs.user_cache_dir("sightline")) / "models"


@dataclass(frozen=True)
class Model:
    """A file on the Hugging Face hub. `convert(download, target)` turns it into `filename` where it is not ONNX yet."""

    name: str
    purpose: str
    licence: str
    repository: str
    download: str
    sha256: str
    filename: str
    convert: Callable[[Path, Path], None] | None = None

    def path(self) -> Path | None:
        """The file to run, if this machine has it. Never touches the network."""
        cached = cache_folder() / self.filename
        return _provided(self.filename) or (cached if cached.is_file() else None)

    def refusal(self) -> str:
        """Why the last fetch failed, while that is recent; else empty."""
        note = self._refusal_note
        recent = note.is_file() and time.time() - note.stat().st_mtime < RETRY_REFUSED_SECONDS
        return note.read_text() if recent else ""

    def fetch(self, *, retry: bool = False) -> Path | None:
        """The file to run, downloaded if need be. A refusal is remembered for a day, unless `retry`."""
        if path := self.path():
            return path
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / f"{self.name}.lock"):
            if not self.path() and (retry or self._provided_download() or not self.refusal()):
                try:
                    self._install()
                except Exception as error:  # The hub's client raises its own errors and its HTTP library's.
                    self._refusal_note.write_text(f"{self.repository} could not be fetched: {error}")
        return self.path()

    @property
    def _refusal_note(self) -> Path:
        return cache_folder() / f"{self.name}.refused"

    def _provided_download(self) -> Path | None:
        return _provided(f"{self.repository}/{self.download}")

    def _install(self) -> None:
        from huggingface_hub import hf_hub_download  # Slow to import, and needed once.

        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            source = self._provided_download() or Path(
                hf_hub_download(self.repository, self.download, local_dir=scratch)
            )
            content = source.read_bytes()
            if hashlib.sha256(content).hexdigest() != self.sha256:
                raise ValueError(f"{self.download} does not have the expected checksum")
            ready = Path(scratch) / "ready.onnx"
            if self.convert:
                self.convert(source, ready)
            else:
                ready.write_bytes(content)
            ready.replace(cache_folder() / self.filename)
        self._refusal_note.unlink(missing_ok=True)


def _provided(name: str) -> Path | None:
    folder = os.environ.get("SIGHTLINE_MODELS")
    return Path(folder, name) if folder and Path(folder, name).is_file() else None
