import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import onnx
import pytest
from huggingface_hub import constants, try_to_load_from_cache

from plagcheck.matching.paraphrase import ModelUnavailable, choices, embed, load_model, main_model, runtime
from plagcheck.matching.paraphrase.sentences import split_sentences
from plagcheck.matching.paraphrase.vectors import unit
from tests.support.model import needs_model
from webapp.courses import sample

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
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))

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


@needs_model
def test_our_graph_of_the_default_model_gives_the_vectors_of_its_own_file():
    """Version 0.1 ran the file as it is, and the embeddings that it kept are still used."""
    ours = load_model()
    path = try_to_load_from_cache(choices.DEFAULT_MODEL, choices.DEFAULT_FILE, revision=choices.DEFAULT_REVISION)
    theirs = replace(ours, session=runtime.session(Path(path)))
    essay = sample.essays()["Yusuf Demir"]
    sentences = [[ours.tokens(essay[start:end])] for start, end in split_sentences(essay)]

    one, other = (unit(np.vstack([model.phrase_vectors(each)[0] for each in sentences])) for model in (ours, theirs))

    assert ours.batch_tokens > 1
    assert np.vecdot(one, other).min() > 0.96


@needs_model
def test_another_onnx_file_is_run_as_it_is_and_a_sentence_at_a_time(tmp_path, monkeypatch):
    cached = partial(try_to_load_from_cache, choices.DEFAULT_MODEL, revision=choices.DEFAULT_REVISION)
    shutil.copy(cached("tokenizer.json"), tmp_path)
    other = onnx.load(cached(choices.DEFAULT_FILE))
    other.doc_string = "Another model"
    onnx.save(other, tmp_path / "own.onnx")
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    monkeypatch.setenv("PLAGCHECK_MODEL_FILE", "own.onnx")

    alone, among_others = embed([TEXT])[0], embed([TEXT, TEXT.replace("river", "water")])[0]

    assert alone.to_bytes() == among_others.to_bytes()
    assert not runtime.kept_path(alone.model).exists()


def test_a_graph_is_built_once_and_also_where_it_cannot_be_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))
    assert runtime.kept_graph("name", lambda: b"graph") == b"graph"
    kept = runtime.kept_graph("name", pytest.fail)
    assert kept.read_bytes() == b"graph"

    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(kept))  # a file, in which no folder can be made
    assert runtime.kept_graph("name", lambda: b"again") == b"again"
