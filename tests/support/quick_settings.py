"""The site's settings, less the slow steps that only real passwords, data and visitors need."""

from webapp.settings import *  # noqa: F403
from webapp.settings import DATABASES

WARM_UP = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
