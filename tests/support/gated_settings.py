from tests.support.quick_settings import *  # noqa: F403
from tests.support.quick_settings import STORAGES

CELERY_IMPORTS = ["tests.support.gates"]
STORAGES["default"] = {"BACKEND": "tests.support.gates.FillableStorage"}
