from webapp.settings import *  # noqa: F403
from webapp.settings import STORAGES

CELERY_IMPORTS = ["tests.support.gates"]
STORAGES["default"] = {"BACKEND": "tests.support.gates.FillableStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
