"""The site's settings, on a throwaway data folder and deaf to the developer's own services."""

import atexit
import os
from contextlib import ExitStack

from plagcheck.scratch import scratch_folder

for name in list(os.environ):
    is_ours = name.startswith("PLAGCHECK_") and not name.startswith("PLAGCHECK_MODEL")
    if is_ours or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PORT"):
        del os.environ[name]
_until_exit = ExitStack()
atexit.register(_until_exit.close)
os.environ["PLAGCHECK_DATA_DIR"] = str(_until_exit.enter_context(scratch_folder()) / "data")

from tests.support.quick_settings import *  # noqa: E402, F403

CELERY_BROKER_URL = "memory://"
WHITENOISE_AUTOREFRESH = True  # or every test client indexes the static files anew
LOCK_AUDIT_LOG = False
