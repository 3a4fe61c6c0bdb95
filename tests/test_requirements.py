import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(file):
    lines = (ROOT / file).read_text().splitlines()
    return [Requirement(line) for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("requirements.txt", PROJECT["dependencies"]),
        ("requirements-dev.txt", PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]),
    ],
    ids=["site", "dev"],
)
def test_every_dependency_is_pinned_to_a_version_that_fits(file, wanted):
    pinned = pins(file)
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in pinned)
    for need in map(Requirement, wanted):
        versions = [str(pin.specifier)[2:] for pin in pinned if pin.name == canonicalize_name(need.name)]
        assert versions and all(v in need.specifier for v in versions), f"Run `make requirements` for {need}"


def test_the_tests_run_on_the_versions_that_the_site_gets():
    def versions(file):
        return {(pin.name, str(pin.specifier)) for pin in pins(file)}

    assert versions("requirements.txt") <= versions("requirements-dev.txt")
