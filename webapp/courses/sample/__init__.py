"""Two classes to try PlagCheck on. The students are invented and their work model-written, a few as copies."""

from pathlib import Path

FOLDER = Path(__file__).parent
COURSE, PROGRAMMING_COURSE = "Sample class", "Sample programming class"
ASSIGNMENT = "Should the buses be free?"

# How the texts of each set came to be alike. Everybody else wrote alone.
PLANTED = {
    "copy": ("Amara Nwosu", "Tom Beckett"),
    "ring": ("Jonas Lindqvist", "Priya Raman", "Callum Reid"),
    "paragraph": ("Sofia Marchetti", "Daniel Osei"),
    "disguised": ("Hana Kobayashi", "Luke Farrow"),
    "reworded": ("Mateo Alvarez", "Erin Gallagher"),
}

LAB = "Lab 4: check a Sudoku grid"
PLANTED_PROGRAMS = {"renamed": ("Ines Duarte", "Oskar Brandt"), "restructured": ("Farid Rahimi", "Maya Goldberg")}
NOT_STARTED = "Ben Whitlock"


def essays() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted((FOLDER / "essays").iterdir())}


def handout() -> str:
    return (FOLDER / "handout.txt").read_text(encoding="utf-8")


def starter() -> str:
    return (FOLDER / "starter.py.txt").read_text(encoding="utf-8")


def programs() -> dict[str, str]:
    """Each is the starter, with the student's own functions in place of its empty one."""
    before, _, rest = starter().partition("def find_problems")
    after = rest.partition("# your code here\n")[2]
    own = {path.name.removesuffix(".py.txt"): path.read_text("utf-8") for path in sorted(FOLDER.glob("programs/*"))}
    return {name: before + code + after for name, code in own.items()} | {NOT_STARTED: starter()}
