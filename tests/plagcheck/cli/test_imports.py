"""Importing is most of what an ordinary check costs on the command line."""

import subprocess
import sys

from tests.support.essays import class_texts


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", *map(str, arguments)]
    log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_a_check_of_essays_loads_no_library_that_it_does_not_use(tmp_path):
    for name, text in class_texts().items():
        (tmp_path / f"{name}.txt").write_text(text)
    loaded = imported_by("-m", "plagcheck", "compare", tmp_path, "--no-paraphrase", "--format", "json")
    assert "scipy.sparse._csr" in loaded
    assert not [name for name in loaded if name.startswith(("sklearn", "scipy.linalg", "scipy.special", "onnxruntime"))]


def test_the_readers_can_start_before_numpy_is_loaded():
    assert "numpy" not in imported_by("-c", "import plagcheck.cli.compare")
