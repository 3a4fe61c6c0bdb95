"""A class to try PlagCheck on. The students are invented and their essays model-written, a few as copies."""

from pathlib import Path

FOLDER = Path(__file__).parent
COURSE = "Sample class"
ASSIGNMENT = "Should the buses be free?"

# How the texts of each set came to be alike. Everybody else wrote alone.
PLANTED = {
    "copy": ("Amara Nwosu", "Tom Beckett"),
    "ring": ("Jonas Lindqvist", "Priya Raman", "Callum Reid"),
    "paragraph": ("Sofia Marchetti", "Daniel Osei"),
    "disguised": ("Hana Kobayashi", "Luke Farrow"),
    "reworded": ("Mateo Alvarez", "Erin Gallagher"),
}


def essays() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((FOLDER / "essays").iterdir())}


def handout() -> str:
    return (FOLDER / "handout.txt").read_text(encoding="utf-8")
