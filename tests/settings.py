"""The site's settings, on a throwaway data folder and deaf to the developer's own services."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    is_ours = name.startswith("PLAGCHECK_") and not name.startswith("PLAGCHECK_MODEL")
    if is_ours or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PORT"):
        del os.environ[name]
os.environ["PLAGCHECK_DATA_DIR"] = tempfile.mkdtemp(prefix="plagcheck-tests-")
atexit.register(shutil.rmtree, os.environ["PLAGCHECK_DATA_DIR"], ignore_errors=True)

from webapp.settings import *  # noqa: E402, F403
from webapp.settings import DATA_DIR, DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, so that threads can share it
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_URL = "memory://"
WHITENOISE_AUTOREFRESH = True  # or every test client indexes the static files anew
LOCK_AUDIT_LOG = False
CELERY_BROKER_TRANSPORT_OPTIONS = {}
