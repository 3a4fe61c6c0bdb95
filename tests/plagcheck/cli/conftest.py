from functools import partial

import pytest

from tests.support import command


@pytest.fixture
def plagcheck(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    return partial(command.run, capsysbinary)
