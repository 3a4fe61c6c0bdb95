from functools import partial

import pytest

from tests.support import downloads


@pytest.fixture
def upload(tmp_path):
    return partial(downloads.upload, tmp_path)
