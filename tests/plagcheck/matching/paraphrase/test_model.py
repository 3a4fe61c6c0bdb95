import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import try_to_load_from_cache

from plagcheck.matching.paraphrase import ModelUnavailable, choices, embed, load_model, main_model
from tests.support.model import needs_model

TEXT = "The river rose all through the night. By morning the bridge was gone."
LOAD = """
from plagcheck.matching.paraphrase import ModelUnavailable, load_model
try:
    print(load_model().dimensions)
except ModelUnavailable as error:
    print(error)
"""


@pytest.fixture
def broken_hub():
    """A hub that hangs up on every request, and lists them."""

    class HangUp(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), HangUp) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.shutdown()


def load_in_a_new_process(hub, **variables):
    variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_OFFLINE": "0", "NO_PROXY": "127.0.0.1"}
    return subprocess.check_output([sys.executable, "-c", LOAD], env=os.environ | variables, text=True)


def test_without_a_network_it_gives_up_at_the_first_try(broken_hub, tmp_path):
    said = load_in_a_new_process(broken_hub, HF_HUB_CACHE=str(tmp_path))

    assert "is not on this machine" in said
    assert len([path for path in broken_hub.requests if "/resolve/" in path]) == 1


@needs_model
def test_once_downloaded_it_never_uses_the_network(broken_hub):
    assert load_in_a_new_process(broken_hub).strip() == "384"
    assert broken_hub.requests == []


@needs_model
def test_a_local_folder_can_hold_the_model(tmp_path, monkeypatch):
    (usual,) = embed([TEXT])
    for name, copy in (("tokenizer.json", "tokenizer.json"), (choices.DEFAULT_FILE, "own.onnx")):
        shutil.copy(
            try_to_load_from_cache(choices.DEFAULT_MODEL, name, revision=choices.DEFAULT_REVISION), tmp_path / copy
        )
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    monkeypatch.setenv("PLAGCHECK_MODEL_FILE", "own.onnx")

    (local,) = embed([TEXT])

    assert (local.phrases == usual.phrases).all()
    assert local.model == main_model().id != usual.model


@pytest.mark.parametrize("folder", [".", "missing"])
def test_a_folder_without_the_model_is_named(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path / folder))

    with pytest.raises(ModelUnavailable, match=r"has no tokenizer\.json"):
        load_model()


def test_a_damaged_model_is_unavailable(tmp_path, monkeypatch):
    (tmp_path / "tokenizer.json").write_text("not a model")
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    monkeypatch.setenv("PLAGCHECK_MODEL_FILE", "tokenizer.json")

    with pytest.raises(ModelUnavailable, match="could not be loaded"):
        load_model()


@pytest.mark.parametrize(
    ("setting", "known"),
    [("", {"english"}), ("English, french", {"english", "french"}), ("*", {"english", "french", "thai"})],
)
def test_the_languages_of_a_model_can_be_set(setting, known, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MODEL_LANGUAGES", setting)

    assert set(filter(main_model().knows, ["english", "french", "thai"])) == known
