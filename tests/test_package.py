"""What an installed PlagCheck has: all of the product, and nothing else."""

import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[1]
PLACES = {"plagcheck": "plagcheck", "webapp": "webapp", "templates": "webapp/templates"}


def test_the_wheel_holds_every_file_of_the_product(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}

    assert held == {
        f"{place}/{path.relative_to(ROOT / folder)}"
        for folder, place in PLACES.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {Path(name).suffix for name in held} >= {".html", ".css", ".js", ".svg", ".typ", ".txt"}


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    copied = {name for line in lines if line.startswith("COPY ") for name in line.split()[1:-1]}
    let_through = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert copied == let_through == {*PLACES, "pyproject.toml", "requirements.txt", "README.md", "LICENSE"}
