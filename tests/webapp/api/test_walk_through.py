"""docs/api.md, run as it is written against a real site."""

import os
import re
import subprocess

from tests.support.essays import class_texts, essay, zipped
from tests.support.remote_api import token_for
from tests.support.servers import program
from tests.support.site import ROOT
from webapp.api.urls import api

MANUAL = (ROOT / "docs" / "api.md").read_text()


def test_the_walk_through_works(site, tmp_path):
    program("curl"), program("jq")
    (tmp_path / "class.zip").write_bytes(zipped(class_texts()))
    (tmp_path / "handout.txt").write_text(essay("handout"))
    script = "\n".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL))
    environment = {"PATH": os.environ["PATH"], "SITE": site.url, "TOKEN": token_for(site)}

    command = ["bash", "-euo", "pipefail", "-c", script]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)

    assert run.returncode == 0, run.stdout + run.stderr
    for shown in ('"flagged_count": 4', '"template_count": 1', '["Student 3","Student 4","Student 5"]'):
        assert shown in run.stdout
    assert '["Student 8","compared",["Student 8.txt"]]' in run.stdout
    assert "Referred" in (tmp_path / "report.csv").read_text()
    assert [(tmp_path / name).read_bytes()[:4] for name in ("report.pdf", "case-file.pdf")] == [b"%PDF"] * 2


def test_the_manual_lists_every_route():
    table = MANUAL.partition("## Routes")[2].partition("\n## ")[0]
    assert {f"/api{path}" for path in re.findall(r"`(/(?!api)\S+)`", table)} == set(api.get_openapi_schema()["paths"])
