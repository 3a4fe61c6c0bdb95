"""Canvas: `okaformira_[LATE_]48213_9917402_essay.docx`, `..._48213_text.html` and `[LATE_]anon_k3Zp9_...`.

A quiz's uploads are `okafor_mira48213_question_551_9917402_essay.docx`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from plagcheck.intake.claims import Claim, Found, find
from plagcheck.intake.names import is_generic, owner_key
from plagcheck.intake.results import File, Person, Submission
from plagcheck.intake.unpacking import Item
from plagcheck.reading import ReadError
from plagcheck.reading.decoding import decode
from plagcheck.reading.html import html_text
from plagcheck.reading.refusals import link

_NAME = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]{5})|"
    r"(?P<name>[^\sA-Z]+?(?:_\d\d?(?=_(?:LATE_)?\d{3,}_\d{5,}_))?)_(?P<late>LATE_|late_)?(?P<user>\d+))"
    r"_(?:(?P<entry>text|link)\.html|(?P<upload>\d+)_(?P<file>.+))"
)
_QUIZ = re.compile(r"(?P<name>[^\sA-Z]+?)_?(?P<user>\d+)_question_\d+_(?P<upload>\d{3,})_(?P<file>.+)")
_DATE = re.compile(r"20[1-4]\d(?:[01]\d[0-3]\d)?")
MOST_FILES_OF_A_LATE_STUDENT = 5
LONGEST_TEXT_ENTRY = 5_000_000  # bytes; it is parsed here, outside the readers' limits


def claims(items: Sequence[Item]) -> Iterator[Claim]:
    quiz = find(_QUIZ, items)
    if len({each.match.group("name", "user") for each in quiz}) != len({each.match["user"] for each in quiz}):
        quiz = []  # one number under several names is no user's
    for each in quiz:  # a file for each question, so that none replaces another
        owner, name = owner_key("canvas", each.match["user"]), each.match["name"]
        people = (Person(name, user_id=owner),)
        yield Claim(each.item, Submission(owner, name, (each.item.named(*each.work_name()),), people))
    answered = {each.item for each in quiz}
    items = [item for item in items if item not in answered]
    downloads = defaultdict(list)
    for each in find(_NAME, items):
        downloads[each.folder].append(each)
    files_under = Counter(_download_of(item) for item in items)
    matches_under = Counter(_download_of(each.item) for found in downloads.values() for each in found)
    for found in downloads.values():
        download = _download_of(found[0].item)
        if 2 * matches_under[download] >= files_under[download] and _is_canvas(found):
            yield from _claims(found)


def _download_of(item: Item) -> tuple[str, ...]:
    zips = (end for end, part in enumerate(item.parts[:-1], 1) if part.lower().endswith(".zip"))
    return item.parts[:-1][: next(zips, 1)]


def _is_canvas(found: list[Found]) -> bool:
    """Tells Canvas's numbers from those of `essay_2026_03_mira.docx`, which would make a whole class one student."""
    names, uploads = defaultdict(set), defaultdict(set)
    for each in found:
        names[_user(each)].add(each.match["name"])
        if each.match["upload"]:
            uploads[each.match["upload"]].add((each.match["name"], each.match["file"]))
    if any(len(given) > 1 for given in names.values()):
        return False
    if any(len({file for _, file in uses}) > 1 for uses in uploads.values()):
        return False
    given = {each.match["name"] for each in found}
    are_groups = len(given) == len(names) > 1 and all(len(number) >= 5 for number in uploads)  # "project1", "project2"
    if (all(name and is_generic(name) for name in given) and not are_groups) or _share_a_date(found):
        return False
    if len(given) > 1 or given == {None}:
        return True
    # One name throughout is a late student's, or else a course's, as in `eng_101_20481_mira.docx`.
    is_one_hand_in = len(found) == len(names) or (
        len(found) <= MOST_FILES_OF_A_LATE_STUDENT and min(map(len, names)) > 3
    )
    return is_one_hand_in and all(len(number) >= 5 for number in uploads)


def _share_a_date(found: list[Found]) -> bool:
    """Whether most of the files, and several, have one date where the user's number would be."""
    ((user, files),) = Counter(map(_user, found)).most_common(1)
    return bool(_DATE.fullmatch(user)) and files > max(1, len(found) / 2)


def _claims(found: list[Found]) -> Iterator[Claim]:
    newest_upload: Counter[str] = Counter()  # a new attempt's files have higher numbers
    for each in found:
        newest_upload[_user(each)] = max(newest_upload[_user(each)], int((each.match["upload"] or "0")[:20]))
    for each in found:
        user, name = _user(each), each.match["name"]
        owner = owner_key("canvas", user)
        people = (Person(name, user_id=owner),) if name else ()
        late = bool(each.match["late"] or each.match["late_anon"])
        attempt = f"{newest_upload[user]:020}" if newest_upload[user] else ""
        work = Submission(owner, name or user, (_file(each),), people, attempt, late)
        if name and is_generic(name) and name[-1].isdecimal():  # a group: the number is whichever member's
            yield Claim(each.item, replace(work, owner=owner_key("canvas", name), people=()), download=each.folder)
        else:
            yield Claim(each.item, work)


def _user(each: Found) -> str:
    return each.match["user"] or f"anon_{each.match['anon']}"


def _file(each: Found) -> File:
    if not (entry := each.match["entry"]):
        return each.item.named(*each.work_name())
    file = each.item.named(f"{entry}.html")
    if entry == "link":
        return file.refused(link())
    if file.path is None or file.size > LONGEST_TEXT_ENTRY:
        return file
    try:
        page = LexborHTMLParser(decode(file.path.read_bytes()))
    except ReadError as error:
        return file.refused(error)
    if heading := page.css_first("body > h1"):  # Canvas's own: the assignment's title and the student's name
        heading.decompose()
    return replace(file, text=html_text(page.html or ""))
