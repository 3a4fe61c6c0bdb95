import signal
import subprocess
import sys

import pytest

from plagcheck import scratch
from tests.support.servers import wait_for

HOLDER = """
import sys, time, pathlib, plagcheck.scratch
with plagcheck.scratch.scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "essay").write_text("words")
    print(flush=True)
    time.sleep(60)
"""


def test_a_folder_is_private_and_goes_with_its_block(tmp_path):
    with pytest.raises(KeyError), scratch.scratch_folder(tmp_path) as folder:
        assert folder.stat().st_mode & 0o077 == 0
        (folder / "essay").write_text("words")
        raise KeyError
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_a_folder_goes_when_its_process_is_killed(tmp_path, number):
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        scratch.sweep(tmp_path)
        assert len(list(tmp_path.glob("*/essay"))) == 1
        holder.send_signal(number)
    wait_for(lambda: not list(tmp_path.iterdir()))


def test_what_a_power_cut_left_goes_when_the_next_is_made(tmp_path):
    left, other = tmp_path / f"{scratch.PREFIX}left", tmp_path / "plagcheck-notes"
    for folder in (left, other):
        folder.mkdir()
        (folder / "essay").write_text("words")
    (tmp_path / f"{scratch.PREFIX}link").symlink_to(other)
    with scratch.scratch_folder(tmp_path):
        assert not left.exists()
    assert (other / "essay").exists()
