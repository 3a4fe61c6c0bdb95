"""Anything else: a folder for each student, or loose files, under any wrapper folders."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from plagcheck.intake import names, projects
from plagcheck.intake.claims import Claim
from plagcheck.intake.results import Grouping, Person, Submission
from plagcheck.intake.spellings import spelling
from plagcheck.intake.unpacking import Item

_SECTION = re.compile(
    r"(?:\d+\w\w )?(?:period|section|class|block|hour|year|grade|cohort|semester|term)(?:[ _-]*\d{1,4}|[ _-]\w{1,2})?"
    r"|(?:tutor|room|form|set)[ _-](?:\d{1,4}|\d?[a-z])|\d\d?[a-z]"
    r"|(?:spring|summer|fall|autumn|winter)?[ _-]?20\d\d(?:[_-]\d{2,4})?",
    re.IGNORECASE,
)
_WRAPPER = re.compile(
    r"(?:late|on time|all)?[ _-]?(?:submissions|essays|students)|late(?: work)?|.+\.csv", re.IGNORECASE
)
_STUDENT_NUMBER = re.compile(r"(?:student|pupil|candidate)[ _-]?\d+|[a-z]{0,2}\d{4,}", re.IGNORECASE)
_UPLOADED = re.compile(r"(?P<file>.+) - (?P<who>.+?)(?: ?\((?P<copy>\d{1,6})\))?")
_PART = re.compile("part|chapter|page|appendix", re.IGNORECASE)
_DOCUMENTS = {"docx", "doc", "odt", "rtf", "pdf", "pages", "pptx", "txt", "md", "html", "zip"}
FEWEST_NAMES_IN_A_CLASS = 4  # a folder with fewer unusual file names is taken for one student's
MOST_DOCUMENTS_OF_A_STUDENT = 12
DEEPEST_WRAPPER = 20


@dataclass
class _Folder:
    name: str = ""
    is_zip: bool = False
    files: list[Item] = field(default_factory=list)
    folders: dict[str, "_Folder"] = field(default_factory=dict)

    def everything(self) -> list[Item]:
        return self.files + [item for folder in self.folders.values() for item in folder.everything()]

    def unwrapped(self) -> "_Folder":
        only_a_folder = len(self.folders) == 1 and not self.files
        return next(iter(self.folders.values())).unwrapped() if only_a_folder else self

    def has_code(self) -> bool:
        return any(projects.is_code(item.parts[-1]) for item in self.everything())

    def is_project(self) -> bool:
        """A program's own folders are no students, whatever they are called."""
        return projects.is_project([item.parts[-1] for item in self.files], self.folders) and self.has_code()

    def holds_projects(self) -> bool:
        """Such as a class's repositories, with the teacher's own Makefile beside them."""
        return sum(folder.unwrapped().is_project() for folder in self.folders.values()) >= FEWEST_NAMES_IN_A_CLASS

    def contents(self) -> set[str]:
        documents = (item.parts[-1] for item in self.files if names.extension(item.parts[-1]) in _DOCUMENTS)
        return {names.stem(name) for name in documents} | {folder.name for folder in self.folders.values()}

    def people(self) -> set[str]:
        """What its files and folders are called after, where that may be a person, as in `Mira Okafor - Essay`."""
        labels = self.contents() | {names.stem(item.parts[-1]) for item in self.files}
        starts = {label.partition(" - ")[0] for label in labels}
        return set(filter(names.looks_personal, starts)) | set(filter(_STUDENT_NUMBER.fullmatch, self.contents()))


def student_folders(items: Sequence[Item], grouping: Grouping, known_owners: Collection[str]) -> Iterator[Claim]:
    if grouping == "files":
        return
    root = _Folder()
    for item in items:
        folder = root
        for part in item.parts[:-1][:DEEPEST_WRAPPER]:
            is_zip = names.extension(part) == "zip"
            folder = folder.folders.setdefault(part, _Folder(names.stem(part) if is_zip else part, is_zip))
        folder.files.append(item)
    taken: Counter[str] = Counter()
    students = list(_students(root, "", 0, grouping, known_owners))
    repositories = [folder.name for _, folder, _ in students if folder.has_code()]
    called = dict(zip(repositories, projects.without_assignment(repositories), strict=True))
    for section, folder, depth in students:
        name = called.get(folder.name, folder.name)
        inside = folder.everything()
        # "Student 1" or "Climate Change.zip" in a later upload may be somebody else, so those go by their content.
        by_content = folder.is_zip or names.is_title(folder.name)
        content = [names.digest("".join(i.file.sha256 for i in inside))] if by_content else []
        owner = distinct(names.owner_key("folder", section, folder.name, *content), taken)
        for item in inside:
            files = (item.named(*item.parts[depth:]),)
            yield Claim(item, Submission(owner, name, files, _people(name)), download=None if by_content else ())


def loose_files(items: Sequence[Item]) -> Iterator[Claim]:
    """Known by name and content, since two files both called `essay.docx` stay two files."""
    taken: Counter[str] = Counter()
    uploaders = _uploaders([names.stem(item.parts[-1]) for item in items])
    for item in items:
        label = names.stem(item.parts[-1])
        owner = distinct(names.owner_key("file", label, item.file.sha256[:16]), taken)
        name, copy = uploaders.get(label, (label, ""))
        yield Claim(item, Submission(owner, name, (item.file,), _people(name), copy))


def _uploaders(labels: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Google Drive puts the uploader after a file's own name, and numbers a repeat: `essay - Mira Okafor(1)`."""
    found = [match for match in map(_UPLOADED.fullmatch, labels) if match and spelling(match["who"]).is_personal]
    people = {match["who"] for match in found}
    if len(people) < 2 or 2 * len(found) <= len(labels):
        return {}
    if len({match["file"] for match in found if names.looks_personal(match["file"])}) >= len(people):
        return {}  # `Mira Okafor - Climate Change`
    return {match[0]: (match["who"], (match["copy"] or "").zfill(6)) for match in found}


def distinct(owner: str, taken: Counter[str]) -> str:
    """Namesakes stay apart."""
    taken[owner] += 1
    return owner if taken[owner] == 1 else f"{owner}:{taken[owner]}"


def _people(name: str) -> tuple[Person, ...]:
    return () if names.is_title(name) else (Person(name),)


def _students(
    parent: _Folder, section: str, depth: int, grouping: Grouping, known_owners: Collection[str]
) -> Iterator[tuple[str, _Folder, int]]:
    """Each student's folder, with the section of the class that it lies in, and how deep."""
    neighbours = len(parent.folders) + len(parent.files) - 1
    used = _names_used(parent)
    among_students = 2 * sum(_is_plainly_a_students(each) for each in parent.folders.values()) >= len(parent.folders)
    for folder in parent.folders.values():
        if _is_one_project(folder, neighbours):
            is_class = False
        elif grouping == "folders":
            is_class = bool(folder.folders) and (not neighbours or _is_named_like_a_class(folder))
        elif not folder.folders and names.owner_key("folder", section, folder.name) in known_owners:
            is_class = False
        elif not neighbours:
            is_class = not _is_lone_student(folder, known_owners)
        else:
            is_class = (
                _is_named_like_a_class(folder)
                or _holds_people(folder, among_students)
                or (len(parent.folders) == 1 and _wraps_the_rest(folder, neighbours, used))
                or (not (among_students and _may_be_one_persons(folder)) and _holds_a_class(folder, neighbours, used))
            )
        if is_class:
            inner = folder.name if _SECTION.fullmatch(folder.name) else section
            yield from _students(folder, inner, depth + 1, grouping, known_owners)
        else:
            yield section, folder, depth + 1


def _is_one_project(folder: _Folder, neighbours: int) -> bool:
    """A lone folder of files may as well be a class, in which one student called theirs `main.py`."""
    plainly = bool(neighbours or folder.folders) or names.looks_personal(folder.name)
    return plainly and folder.is_project() and not _is_named_like_a_class(folder) and not folder.holds_projects()


def _is_named_like_a_class(folder: _Folder) -> bool:
    return bool(_SECTION.fullmatch(folder.name) or _WRAPPER.fullmatch(folder.name))


def _is_lone_student(folder: _Folder, known_owners: Collection[str]) -> bool:
    """Such as one late hand-in, `Mira Okafor/Driverless cars.docx`."""
    if folder.folders or not spelling(folder.name).is_personal or _is_named_like_a_class(folder):
        return False
    labels = [names.stem(item.parts[-1]) for item in folder.files]
    if len(labels) == 1:  # unless the file is called after somebody who is here already
        is_known = any(owner.startswith(f"file:{labels[0]}:") for owner in known_owners)
        return not (is_known and spelling(labels[0]).is_personal)
    if not names.looks_personal(folder.name):
        return False
    if all(map(names.is_generic, labels)) and all(_PART.search(label) for label in labels[1:]):
        return True
    # A few files added to a class are one student's if they have titles of their own, and not numbers or names.
    titles = {spelling(label).words or label.rstrip("0123456789() ") for label in labels}
    is_titled = not any(spelling(label).is_personal for label in labels) and any(" " in label for label in labels)
    return bool(known_owners) and is_titled and len(titles) == len(labels) < FEWEST_NAMES_IN_A_CLASS


def _names_used(parent: _Folder) -> Counter[str]:
    return Counter(name for folder in parent.folders.values() for name in folder.unwrapped().contents())


def _is_plainly_a_students(folder: _Folder) -> bool:
    inner = folder.unwrapped()
    return len(inner.contents()) <= 2 and not _strangers(folder, inner.people())


def _may_be_one_persons(folder: _Folder) -> bool:
    inner = folder.unwrapped()
    few = len(inner.contents()) <= MOST_DOCUMENTS_OF_A_STUDENT and len(inner.people()) < FEWEST_NAMES_IN_A_CLASS
    return few and names.looks_personal(folder.name)


def _strangers(folder: _Folder, contents: set[str]) -> list[str]:
    """Those of these names that do not repeat the folder's own."""
    own = [word for word in re.split(r"[\W_]+", folder.name.casefold()) if len(word) > 2 and not names.is_generic(word)]
    return [name for name in contents if not any(word in name.casefold() for word in own)]


def _holds_people(folder: _Folder, among_students: bool) -> bool:
    """Such as `Monday/Mira Okafor.docx` and `Monday/Wei Chen.docx`, however few they are and whatever lies beside."""
    inner = folder.unwrapped()
    people = _strangers(folder, inner.people())
    fewest = FEWEST_NAMES_IN_A_CLASS if among_students and not set(people) <= inner.folders.keys() else 2
    if names.looks_personal(folder.name):  # so do "Mrs Adler" and "Monday Morning"
        fewest = max(fewest, 3)
    return len(people) >= max(fewest, len(inner.contents()) * 2 / 3)


def _unusual(folder: _Folder, used: Counter[str]) -> int:
    contents = _strangers(folder, folder.unwrapped().contents())
    return sum(used[name] == 1 and not names.is_generic(name) for name in contents)


def _wraps_the_rest(folder: _Folder, neighbours: int, used: Counter[str]) -> bool:
    """The only folder, with a stray file such as the rubric beside it."""
    return not names.looks_personal(folder.name) and _unusual(folder, used) > 2 * neighbours


def _holds_a_class(folder: _Folder, neighbours: int, used: Counter[str]) -> bool:
    """Students' folders are many, and hold a few files with much the same names. Classes are the other way round."""
    inner = folder.unwrapped()
    contents, sections = inner.contents(), inner.folders.values()
    if len(contents) <= neighbours:
        return False
    if _unusual(folder, used) >= FEWEST_NAMES_IN_A_CLASS or len(contents) > MOST_DOCUMENTS_OF_A_STUDENT:
        return True
    if sum(names.looks_personal(each.name) and used[each.name] == 1 for each in sections) >= 2:
        return True
    used_inside = _names_used(inner)
    return sum(_holds_a_class(section, len(sections) - 1, used_inside) for section in sections) >= 2
