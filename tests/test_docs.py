"""The docs name what exists, and all of it. tests/webapp/api/test_walk_through.py runs the API's examples."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from plagcheck.reading import Limits
from tests.support import documents
from tests.support.checks import essay
from tests.support.downloads import zip_of
from webapp.api.urls import api

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def found(pattern, *globs):
    paths = [path for glob in globs for path in ROOT.glob(glob)]
    return {each for path in paths for each in re.findall(pattern, path.read_text("utf-8"))}


def links(page):
    """The file and the anchor of each link within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    every = [(page.name, *link) for page in PAGES for link in links(page)]
    assert not [(name, to, at) for name, to, at in every if not to.exists() or (at and at not in anchors(to))]


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_the_settings_are_those_that_are_read():
    variable = r"PLAGCHECK_\w*[A-Z]\b"
    limits = {f"PLAGCHECK_MAX_{field.name.upper()}" for field in fields(Limits)}
    read = (found(variable, "plagcheck/**/*.py", "webapp/**/*.py") | limits) - {"PLAGCHECK_SUPERVISED"}
    assert found(variable, "docs/settings.md") == found(variable, "docs/*.md") == read


def test_every_option_of_the_command_line_is_described():
    assert found(r'"(--[a-z-]+)"', "plagcheck/cli/*.py") - found("--[a-z-]+", "docs/*.md") <= {"--version"}


def test_the_routes_are_those_of_the_api():
    def shapes(routes):
        return {re.sub(r"{\w+}", "{}", route) for route in routes}

    rows = "".join(found(r"\n\| (`/[^|]+)\| (?:GET|POST|PATCH)", "docs/api.md"))
    assert shapes(re.findall("`(.+?)`", rows)) == shapes(api.get_openapi_schema(path_prefix="/")["paths"])


@pytest.mark.parametrize(
    "example", sorted(found(r"(?s)```python\n(.*?)```", "docs/python.md")), ids=lambda code: code[:40]
)
def test_the_python_examples_run(example, tmp_path, monkeypatch):
    files = {"mira.docx": documents.docx(essay(1)), "wei.pdf": documents.pdf(essay(1))}
    for name, data in (files | {"task.docx": documents.docx(essay(2)), "download.zip": zip_of(files)}).items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
