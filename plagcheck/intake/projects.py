"""A programming project's folder: what in it the student wrote, and whose a repository is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from plagcheck.intake import names
from plagcheck.intake.results import File, Submission
from plagcheck.messages import Message
from plagcheck.reading import ReadError, Status
from plagcheck.reading.source import programming_language

_FOLDERS = {
    "code.built": re.compile(
        r"build|target|out|bin|obj|dist|x64|debug|release|cmake-build-.*|cmakefiles|.*\.egg-info|htmlcov|coverage"
        r"|nbproject|gradle|\..+"
    ),
    "code.vendored": re.compile(r"vendor|third[_-]?party|external|bower_components|site-packages|renv|pods|venv"),
}
_BUILT = re.compile(r".*\.(?:class|jar|o|a|so|dll|exe|out|obj|pdb|pyc|dylib|map|min\.js|min\.css|bundle\.js)")
_SETTINGS = re.compile(
    r"makefile|cmakelists\.txt|requirements\.txt|dockerfile|gradlew|mvnw|(?:licen[cs]e|copying)(?:\.\w+)?|\..+"
    r"|.*\.(?:json|xml|ya?ml|toml|ini|cfg|lock|mod|sum|properties|gradle|kts|csproj|sln|iml|rproj|cbp|bat|cmd|s?css)"
)
_DATA = re.compile(r".*\.(?:csv|tsv|dat|db|sqlite3?|npy|pkl|mat|rds|rdata|log|ico|svg|ttf|woff2?|wav|mp3)")
_PICTURE = re.compile(r".*\.(?:png|jpe?g|gif|bmp|webp)")
_MANIFEST = re.compile(
    r"makefile|cmakelists\.txt|pom\.xml|build\.gradle(?:\.kts)?|package\.json|pyproject\.toml|requirements\.txt"
    r"|cargo\.toml|go\.mod|composer\.json|.*\.(?:sln|csproj|rproj)|(?:main|app|index|program)\.\w+"
)
_SOURCE_FOLDERS = {"src", "include", "lib"}
FEWEST_REPOSITORIES = 3  # whose names must begin alike before that beginning is taken for the assignment's


def is_code(name: str) -> bool:
    return bool(programming_language(name)) or names.extension(name) in ("ipynb", "rmd", "qmd")


def is_project(files: Iterable[str], folders: Iterable[str]) -> bool:
    """Whether a folder that has code somewhere in it, and directly these, is the top of one project."""
    return any(_MANIFEST.fullmatch(name.lower()) for name in files) or any(
        f.lower() in _SOURCE_FOLDERS for f in folders
    )


def without_assignment(repositories: Sequence[str]) -> list[str]:
    """GitHub Classroom calls each repository after the assignment and then the student, as in `lab-4-mokafor`."""
    if len(repositories) < FEWEST_REPOSITORIES:
        return list(repositories)
    words = [name.split("-") for name in repositories]
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*words, strict=False))))
    own = ["-".join(name[shared:]) for name in words]
    return own if all(re.search(r"[^\W\d]", name) for name in own) else list(repositories)


def only_written(submission: Submission) -> Submission:
    """If it has code, what tools made or fetched is listed as left out, a whole folder as one entry."""
    reasons = [_why_left_out(file.name) for file in submission.files]
    if not any(
        is_code(file.name) and file.size and not reason for file, reason in zip(submission.files, reasons, strict=True)
    ):
        return submission
    kept, left_out = [], {}
    for file, reason in zip(submission.files, reasons, strict=True):
        if reason is None:
            is_placeholder = is_code(file.name) and not file.size and not file.refusal  # as `__init__.py` often is
            if not is_placeholder:
                kept.append(file)
            continue
        name, code = reason
        origin = file.origin.removesuffix(file.name) + name
        left_out[name] = File(name, origin).refused(ReadError(Status.DATA, Message(code)))
    return replace(submission, files=(*kept, *left_out.values()))


def _why_left_out(path: str) -> tuple[str, str] | None:
    """The file or folder that is left out, and the code of the reason."""
    *folders, name = parts = path.split("/")
    for depth, folder in enumerate(map(str.lower, folders)):
        if folder == "src":  # below this, `bin` or `out` is a package's name
            break
        for code, pattern in _FOLDERS.items():
            if pattern.fullmatch(folder):
                return "/".join(parts[: depth + 1]) + "/", code
    name = name.lower()
    if _BUILT.fullmatch(name):
        return path, "code.built"
    if _SETTINGS.fullmatch(name) or _DATA.fullmatch(name) or (folders and _PICTURE.fullmatch(name)):
        return path, "code.project_file"
    return None
