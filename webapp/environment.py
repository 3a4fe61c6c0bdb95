"""Reading the environment. docs/settings.md lists every variable."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import environ

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()  # a wheel carries the templates inside the package


def data_folder() -> Path:
    default = PACKAGE_DIR.parent / "data" if IN_CHECKOUT else Path.home() / ".local" / "share" / "plagcheck"
    folder = Path(env.str("PLAGCHECK_DATA_DIR", "") or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def kept_secret_key(folder: Path) -> str:
    """The key in the data folder, made on first use."""
    path = folder / "secret_key"
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
