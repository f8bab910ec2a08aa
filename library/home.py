"""The library's folder and its secret."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

from library.files import replacing


def library_folder() -> Path:
    return Path(os.environ.get("SIGHTLINE_LIBRARY") or platformdirs.user_data_dir("sightline")).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """Generated on first use, with the folder, which is private to its user."""
    path = folder / "secret.key"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        with FileLock(folder / "opening.lock"):
            if not path.exists():
                with replacing(path, durable=True) as draft:
                    draft.touch(0o600)
                    draft.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
