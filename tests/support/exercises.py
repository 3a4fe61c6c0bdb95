"""Made-up tests and lab reports, whose students worked alone unless a test says otherwise."""

import io
import math
import random
from functools import cache

from PIL import Image, ImageDraw

from plagcheck.sections import ANSWER, Answer, Content
from tests.support import documents, essays
from tests.support.downloads import csv_of

OPTIONS = "ABCD"
NAMES = ["Ann Abara", "Bo Brandt", "Cy Castro", "Di Duarte"]
LAB_QUESTIONS = ["1. What did you expect to find?", "2. What does your graph show?", "3. Where did errors come in?"]
LAB_TASK = "Time ten swings of the pendulum at each length, three times over, and write the times in the table below."


def name(number):
    return NAMES[number] if number < len(NAMES) else f"Pupil {number:03}"


def choices(students=40, questions=30, seed=0, full_marks=0):
    """Rows of options, of which A is right. The last `full_marks` students get all right, and the first is weak."""
    rng = random.Random(seed)
    hardness = [rng.gauss(-0.5, 1.2) for _ in range(questions)]
    lures = [[rng.random() ** 2 + 0.05 for _ in OPTIONS[1:]] for _ in range(questions)]

    def row(ability):
        right = (rng.random() < 1 / (1 + math.exp(hard - ability)) for hard in hardness)
        return ["A" if knows else rng.choices(OPTIONS[1:], lure)[0] for knows, lure in zip(right, lures, strict=True)]

    return [row(-1), *(row(rng.gauss(0, 1)) for _ in range(students - full_marks - 1)), *[row(99)] * full_marks]


def copied(rows, source=0, copier=1, share=0.9):
    rows = [list(row) for row in rows]
    count = round(share * len(rows[source]))
    rows[copier][:count] = rows[source][:count]
    return rows


def sentences(students=20, questions=5, words=14):
    return [[essays.essay(1000 * n + q, words).replace("\n", " ") for q in range(questions)] for n in range(students)]


def sheets(rows, key=""):
    kind = ANSWER if key else "prose"
    return {
        name(number): Content.of_answers(Answer(f"Question {q}", text, 0, kind, key) for q, text in enumerate(row, 1))
        for number, row in enumerate(rows)
    }


def moodle_quiz(rows):
    """With a section, times and a key. Every second student met the questions in the opposite order."""
    count = len(rows[0])
    columns = [f"{title} {q}" for q in range(1, count + 1) for title in ("Question", "Response", "Right answer")]

    def cells(number, row):
        met = list(enumerate(row, 1))[:: -1 if number % 2 else 1]
        about = [name(number), f"p{number}@example.edu", f"Period {number // 20 + 1}", "2 March 2026 9:00 AM"]
        asked = [cell for q, answer in met for cell in (f"Which fits gap {q}?", answer, "A")]
        return [*about, f"2 March 2026 9:{10 + number % 40} AM", *asked]

    return csv_of(
        [
            ["Name", "Email address", "Section", "Started on", "Completed", *columns],
            *(cells(*each) for each in enumerate(rows)),
        ]
    )


def measurements(seed):
    rng = random.Random(seed)
    return [[f"{cm}", *(f"{2 * cm**0.5 + rng.gauss(0, 0.4):.2f}" for _ in range(3))] for cm in (20, 40, 60, 80, 100)]


@cache
def graph(seed, scale=1, kind="PNG"):
    rng, picture = random.Random(seed), Image.new("RGB", (640, 480), "white")
    draw = ImageDraw.Draw(picture)
    draw.line([(60, 30), (60, 420), (610, 420)], "black", 3)
    points = [(110 * step, 440 - 70 * step + rng.gauss(0, 12)) for step in range(1, 6)]
    draw.line(points, "navy", 4)
    for point in points:
        draw.circle(point, 9, "navy")
    out = io.BytesIO()
    picture.resize((int(640 * scale), int(480 * scale))).save(out, kind)
    return out.getvalue()


def lab_report(answers=("", "", ""), rows=(), pictures=(), logo=None):
    def paragraph(text):
        return f"<w:p>{documents.run(text)}</w:p>"

    def drawn(number):
        return f'<w:p><w:r><w:drawing><a:blip r:embed="media/{number}.png"/></w:drawing></w:r></w:p>'

    files = [*pictures, *filter(None, [logo])]
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    body = [
        *([drawn(len(pictures))] if logo else []),
        paragraph("Lab 4: The simple pendulum, its length and its period"),
        paragraph(LAB_TASK),
        "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>",
        *map(drawn, range(len(pictures))),
        *(paragraph(text) for both in zip(LAB_QUESTIONS, answers, strict=True) for text in both),
    ]
    return documents.docx_from_xml("".join(body), [("image", f"media/{n}.png", data) for n, data in enumerate(files)])


def lab_class(size=12, **changes):
    """File names and contents. `changes` has arguments of `lab_report` for some students, as `s1={...}`."""
    own = sentences(size, len(LAB_QUESTIONS))
    return {
        f"{name(n)}.docx": lab_report(
            **{"answers": own[n], "rows": measurements(n), "pictures": [graph(n)]} | changes.get(f"s{n}", {})
        )
        for n in range(size)
    }
