"""Who a table's row is by: a name, and every id that the table has."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from plagcheck.intake import names
from plagcheck.intake.results import Columns, Person
from plagcheck.intake.tables.columns import is_email
from plagcheck.intake.tables.sheets import Rows

# Headers without spaces or punctuation, by the system that their ids belong to.
_ID_HEADERS = {
    "number": re.compile(
        r"(?:your)?(?:sis(?:user)?id|idnumber|(?:student|candidate|pupil)(?:id|number|no)|matri[ck]\w*|学号|學號|学籍番号|학번"
        r"|idnummer|student(?:en)?nummer|num[eé]ro(?:d[e]?)?(?:identifica\w+|[eé]tudiant|id))"
    ),
    "user": re.compile(
        r"(?:your)?(?:user(?:name|id)|(?:sis)?login(?:id)?|(?:anmelde|benutzer)name|gebruikersnaam|nomdutilisateur"
        r"|nombredeusuario|用户名)"
    ),
}
_ID = re.compile(r"[\w.@+/-]{1,64}")


def people_of(headers: Sequence[str], rows: Rows, columns: Columns) -> list[Person]:
    systems = _id_columns(headers, rows, columns)
    return [_person(row, columns, systems) for row in rows]


def own_ids_only(people: list[Person]) -> list[Person]:
    """A parent's address or a mistyped id does not make one student of all who gave it. The first of two keeps it."""
    bearers: dict[str, list[set[str]]] = defaultdict(list)
    first: list[set[str]] = []  # the ids of which each person is the first bearer
    for person in people:
        words = set(re.findall(r"\w+", person.name.casefold()))
        first.append(set())
        for key in person.ids:
            seen = bearers[key]
            alike = (n for n, other in enumerate(seen) if _agree(words, other) or person.name == person.email)
            if (place := next(alike, len(seen))) == len(seen) <= 2:
                seen.append(words)
            if not place:
                first[-1].add(key)
    return [
        _with_only({key for key in own if len(bearers[key]) <= 2}, person)
        for person, own in zip(people, first, strict=True)
    ]


def owners_of(people: Sequence[Person]) -> list[str]:
    """The same for rows that share any id, and empty for a row that has none."""
    known: dict[str, str] = {}
    owners = []
    for person in people:
        own = names.owner_key("email", person.email) if person.email else next(iter(person.ids), "")
        owners.append(next((known[key] for key in person.ids if key in known), own))
        known |= {key: owners[-1] for key in person.ids if key not in known}
    return owners


def _with_only(kept: set[str], person: Person) -> Person:
    others = [key for key in (person.user_id, *person.other_ids) if key in kept]
    email = person.email if person.email in kept else ""
    return replace(person, email=email, user_id=others[0] if others else "", other_ids=tuple(others[1:]))


def _id_columns(headers: Sequence[str], rows: Rows, columns: Columns) -> dict[str, int]:
    labels = [re.sub(r"[\W_]+", "", header[:100].casefold()) for header in headers]
    systems = {}
    if {"id", "sisid"} <= set(labels):  # Canvas's quiz report; in a form, "ID" only counts the rows
        systems["canvas"] = labels.index("id")
    for column, label in enumerate(labels):
        for system, pattern in _ID_HEADERS.items():
            if pattern.fullmatch(label) and column not in columns.answers:
                systems.setdefault(system, column)
    if not systems and columns.email is None and columns.names:
        return dict(zip(["table"], _follow_the_names(rows, columns), strict=False))
    return systems


def _follow_the_names(rows: Rows, columns: Columns) -> list[int]:
    """Columns of ids under a header in any language: a long number that recurs just where a name does."""
    who = [tuple(row[column] for column in columns.names) for row in rows]
    if len(set(who)) == len(who):
        return []
    return [
        column
        for column, cells in enumerate(zip(*rows, strict=True))
        if all(re.fullmatch(r"[A-Za-z]{0,4}\d{4,20}", cell) for cell in cells)
        and len(set(cells)) == len(set(zip(cells, who, strict=True))) < len(cells)
    ]


def _agree(*spellings: set[str]) -> bool:
    """As "M. Okafor", "Mira" and "Okafor, Mira" do."""
    shorter, longer = sorted(spellings, key=len)
    return all(any(word.startswith(other) or other.startswith(word) for other in longer) for word in shorter)


def _person(row: list[str], columns: Columns, systems: dict[str, int]) -> Person:
    email = names.tidy(row[columns.email]).lower() if columns.email is not None else ""
    email = email if is_email(email) else ""  # Microsoft Forms writes "anonymous"
    cells = {system: row[column].strip().lower() for system, column in systems.items()}
    ids = [names.owner_key(system, cell) for system, cell in cells.items() if _ID.fullmatch(cell)]
    name = names.tidy(" ".join(row[column] for column in columns.names)) or email
    return Person(name, email, ids[0] if ids else "", tuple(ids[1:]))
