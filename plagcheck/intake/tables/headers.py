"""What the programs that export tests call their columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

_NUMBERED = {
    "answer": "response|answer|antwort|réponse|respuesta|resposta|risposta|antwoord",
    "question": "question|frage|pregunta|questão|pergunta|domanda|vraag",
    "key": "right answer|correct answer|richtige antwort|réponse correcte|bonne réponse|respuesta correcta"
    "|resposta correta|risposta corretta|risposta esatta|juiste antwoord",
    "possible": "possible points",
    "auto": "auto score",
    "manual": "manual score",
}
_ROLE = re.compile("(?:" + "|".join(f"(?P<{role}>{words})" for role, words in _NUMBERED.items()) + r")(?: (\d+))?")
_CANVAS = re.compile(r"\d+: (.+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_BEFORE = re.compile(r"[^-–]{1,20} [-–] (.+)")  # Microsoft Forms: "Points - ", "Feedback - "
_AFTER = re.compile(r"(.+) \[[^\]]{1,20}\]")  # Google Forms: " [Score]", " [Feedback]"

STARTED = re.compile(r"start time|started(?: on| at)?|begonnen(?: am)?|startzeit|commencé(?: le)?|comenzado(?: el)?")
FINISHED = re.compile(
    r"time ?stamp|(?:completion|submission|end) (?:time|date)|(?:completed|submitted)(?: on| at)?|beendet|terminé"
    r"|finalizado|fertigstellungszeit|zeitstempel|horodateur|marca temporal|carimbo de data/hora|tijdstempel"
)
SECTION = re.compile(r"(?:your |class )?(?:section ?(?:names?)?|class|period|tutor group|klasse|classe|clase|turma)\W*")
TOTAL = re.compile(
    r"(?:total |overall ?)?(?:score|points|grade|marks?|punktzahl|bewertung|note|calificación|puntuación)(?:/[\d.,]+)?"
)
_ABOUT_THE_ATTEMPT = re.compile(
    r"(?:points|feedback) - .*|.*\[(?:score|feedback)\]|(?:quiz |teacher |general )?feedback(?: comments)?|status|state"
    r"|course|group|assignment|question|prompt|teacher|instructor|institution|department|date|attempt|duration"
    r"|time taken|elapsed ?time|(?:last modified|grade posted) time|(?:sis|section|section sis|item|question)? ?ids?"
    r"(?: \d+)?|section ?sis ?ids|item ?type|earned ?points|points ?possible|n (?:in)?correct|no ?response"
    r"|number ?of ?(?:in)?correct|q\. ?\d+ ?/[\d.,]+"
)


@dataclass(frozen=True)
class Question:
    """The columns that belong to one column of answers."""

    wording: str  # for a row that has none of its own
    asked: int | None = None  # where questions are drawn at random or shuffled
    key: int | None = None
    points: tuple[int, ...] = ()  # the first that is filled in counts
    possible: int | None = None
    out_of: str = ""  # where the header says it


def label(header: str) -> str:
    return header.casefold().replace("_", " ")


def is_about_the_attempt(header: str) -> bool:
    return any(each.fullmatch(label(header)) for each in (_ABOUT_THE_ATTEMPT, STARTED, FINISHED, SECTION, TOTAL))


def exported_questions(headers: Sequence[str]) -> dict[int, Question]:
    """By column, the questions of a test that an LMS exported or that a form marked."""
    return _numbered(headers) or _canvas(headers) or _marked_form(headers)


def _numbered(headers: Sequence[str]) -> dict[int, Question]:
    """Moodle and Blackboard. With no number, each question has a row of its own."""
    found = [(column, match) for column, header in enumerate(headers) if (match := _ROLE.fullmatch(label(header)))]
    columns = {(next(role for role in _NUMBERED if m[role]), m.groups()[-1]): column for column, m in found}
    return {
        column: Question(
            headers[column],
            columns.get(("question", number)),
            columns.get(("key", number)),
            tuple(columns[role, number] for role in ("manual", "auto") if (role, number) in columns),
            columns.get(("possible", number)),
        )
        for (role, number), column in columns.items()
        if role == "answer" and (number or ("question", None) in columns)
    }


def _canvas(headers: Sequence[str]) -> dict[int, Question]:
    """Each question is followed by the points for it, under those that are possible or, in New Quizzes, a title."""
    found = {}
    for column, (header, following) in enumerate(pairwise(headers)):
        if (match := _CANVAS.fullmatch(header)) and _NUMBER.fullmatch(following):
            found[column] = Question(match[1], points=(column + 1,), out_of=following)
        elif label(following) == "earnedpoints":
            found[column] = Question(header, points=(column + 1,))
    return found


def _marked_form(headers: Sequence[str]) -> dict[int, Question]:
    """In any language, a column whose header adds a word to that of the question before it has the points."""
    found = {}
    for column, (header, following) in enumerate(pairwise(headers)):
        if header in (match[1] for added in (_BEFORE, _AFTER) if (match := added.fullmatch(following))):
            found[column] = Question(header, points=(column + 1,))
    return found
