"""Reading the environment. docs/settings.md lists every variable."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()  # a wheel carries the templates inside the package
# How the names begin of what PlagCheck keeps in the data folder and in the folder for files.
OUR_NAMES = ("plagcheck.sqlite3", "broker.sqlite3", "secret_key", "serve.lock", "reserve", "files", "assignments")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since that is how a compose file passes on one that nobody set."""
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    return bool(env.parse_value(text(name), bool))


def number(name: str, default: int, *, least: int = 1, most: int = 10**9) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or not least <= int(value) <= most:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    """The message leaves the value out, because it may hold a password."""
    value = text(name)
    with suppress(ValueError):
        if not value or (value.partition("://")[0] in schemes and urlsplit(value).port != 0):
            return value
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    raise ImproperlyConfigured(f"{name} must be a URL that starts with {starts}, with any password percent-encoded.")


def with_verified_tls(redis_url: str) -> str:
    """kombu accepts any certificate unless the URL says otherwise. The URL's own options still count."""
    if not redis_url.startswith("rediss://"):
        return redis_url
    address, _, query = redis_url.partition("?")
    given = dict(parse_qsl(query))
    verified = given.setdefault("ssl_cert_reqs", "required").lower().removeprefix("cert_") != "none"
    return f"{address}?{urlencode({'ssl_check_hostname': str(verified)} | given)}"


def data_folder() -> Path:
    default = PACKAGE_DIR.parent / "data" if IN_CHECKOUT else Path.home() / ".local" / "share" / "plagcheck"
    folder = Path(text("PLAGCHECK_DATA_DIR") or default).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"The data folder {folder} cannot be written to: set PLAGCHECK_DATA_DIR.")
    return folder


def make_private(*folders: Path) -> None:
    """Close these folders to other users. Of one that also holds other things, such as /srv, close only our part."""
    for folder in folders:
        with suppress(OSError):  # it is not there yet, or is another user's
            entries = [path for path in folder.iterdir() if path.name != "lost+found"]
            ours = [path for path in entries if path.name.startswith(OUR_NAMES)]
            is_dedicated = ours == entries and not folder.stat().st_mode & stat.S_ISVTX
            for path in [*ours, *[folder] * is_dedicated]:
                if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                    path.chmod(mode & ~0o077)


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
