"""Gates, as in `gates.py`, at each point where a student's text lies on disk and no row knows of it yet."""

import sys
import zipfile

from django.core.files.storage import FileSystemStorage
from django.db import connection

from tests.support.gated_settings import *  # noqa: F403
from tests.support.gated_settings import STORAGES
from tests.support.gates import _gated


class GatedStorage(FileSystemStorage):
    def _save(self, name, content):
        step = "receiving" if "serve" in sys.argv else "filing" if connection.in_atomic_block else "unpacking"
        return _gated(step, super()._save)(name, content)


STORAGES["default"] = {"BACKEND": "tests.support.killable_settings.GatedStorage"}
if "backup" in sys.argv:
    zipfile.ZipFile.writestr = _gated("backup", zipfile.ZipFile.writestr)
