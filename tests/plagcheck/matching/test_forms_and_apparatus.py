"""What anybody would have the same is set aside, and hides no copy. The samples are model-written."""

import pytest

from plagcheck.sections import Content, Mark, Role, Section
from tests.support.engine import flagged, honest, set_aside, wording
from tests.support.essays import essay

PASSAGE = essay("passage", 70).replace("\n\n", " ")
FORMS = {
    "declaration": "I, the undersigned, certify that the attached report is entirely my own work, that all the help "
    "which I received is named in it, and that no part of it was handed in before for credit at this or any school.",
    "wrapped pledge": "On my honor as a student of this academy, I have neither given nor received\nunauthorized aid "
    "on this paper, nor have I seen anybody else do so, and I accept\nthe penalties which the handbook lays down.",
    "German": "Hiermit versichere ich, dass ich die vorliegende Arbeit selbstständig verfasst und keine anderen als "
    "die angegebenen Quellen benutzt habe. Alle wörtlich übernommenen Stellen sind als solche kenntlich gemacht.",
    "question": "Harbour towns grew quickly once the railway reached them, while inland markets with the same roads "
    "and rivers shrank within a generation. Using two towns from the course, explain why their fortunes parted.",
}
APPARATUS = {
    "cases": "Pell v Norwood Harbour Board [1987] 1 WLR 220 (CA) 231\nRe Ashgrove Mills Ltd [2003] EWHC 912 (Ch) [44]\n"
    "Tidal Waters Act 1961, s 9(3)\nOrtega v. Calloway, 412 U.S. 118, 125 (1973)\nMorrow v Keane (1990) 171 CLR 55\n"
    "Case C-77/14 Brandt v Land Hessen EU:C:2015:301, para 19",
    "BibTeX": "@article{vane88,\n author = {Vane, Ottilie and Marsh, Hugo},\n title = {Silting of {N}orthern estuaries "
    "and the slow decline of coastal grain shipping between two wars},\n journal = {Review of Maritime Economic "
    'History},\n publisher = "Quayside Academic Press", year = 1988\n}',
    "contents": "\n".join(f"{essay(number, 5)[:-1]} ........ {number}" for number in range(1, 10)),
    "links": "\n".join(f"- https://example.org/{'/'.join(essay(number, 8)[:-1].split())}" for number in range(6)),
    "formulas": "v = u + a t\ns = u t + a t^2 / 2\nv^2 = u^2 + 2 a s\nF = G m M / r^2\nE = m g h + m v^2 / 2\n"
    "p V = n R T\nQ = m c (T2 - T1)\nP = I V = I^2 R",
    "typewriter quotation": f"She wrote ,,{PASSAGE}'' in her diary.",
}


def both(before="", after=""):
    return {name: f"{before}\n\n{essay(name, 400)}\n\n{after}".strip() for name in "ab"} | honest(10)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_form_that_few_have_is_known_by_its_shape(form):
    report = wording(both(form))
    assert not [pair for pair in report.pairs if pair.flagged]
    assert [(common.text, common.used_by) for common in report.common_text] == [(form.rstrip("."), 2)]


@pytest.mark.parametrize("given", [*FORMS.values(), *APPARATUS.values()], ids=[*FORMS, *APPARATUS])
def test_a_copy_beside_it_is_still_flagged(given):
    assert flagged(both(f"{given}\n\n{essay('copied', 60)}")) == [("a", "b")]


def test_a_first_paragraph_of_any_shape_is_a_form_only_when_many_have_it():
    def opening(count):
        return {f"r{number}": f"{PASSAGE}\n\n{essay(('own', number))}" for number in range(count)} | honest(10)

    assert (len(flagged(opening(3))), flagged(opening(6))) == (3, [])


def test_an_answer_that_is_numbered_like_a_question_is_no_form():
    assert flagged(both(f"Question 2. {PASSAGE}")) == [("a", "b")]


@pytest.mark.parametrize("apparatus", APPARATUS.values(), ids=APPARATUS)
def test_apparatus_is_set_aside(apparatus):
    texts = both(after=apparatus)
    report = wording(texts)
    assert not [pair for pair in report.pairs if pair.flagged]
    assert sum(span.end - span.start for span in report.texts["a"].set_aside) > 0.8 * len(apparatus)


def test_prose_about_a_case_and_working_with_figures_are_not_apparatus():
    texts = both(
        after="In Pell v Norwood [1987] 1 WLR 220 the court thought that nobody should have paid.\nv = 2.31 / 0.47"
    )
    assert set_aside(wording(texts), texts, "a", "apparatus") == []


def with_block(name, lead, block, label):
    head = f"{essay(name)}\n\n{lead}\n\n"
    text = head + block
    return Content(text, (Section(0, len(text)),), (Mark(Role.QUOTATION, len(head), len(text), label),))


@pytest.mark.parametrize(
    ("lead", "block", "label", "counts"),
    [
        ("So Vane says.", PASSAGE, "", False),
        ("Vane (1988, p. 4) disagrees.", PASSAGE, "indent", False),
        ("Nothing is cited.", PASSAGE, "indent", True),
        ("Vane (1988) writes:", essay("long", 300), "", True),
        ("Vane (1988) writes:", essay("long", 300), "indent", True),
    ],
    ids=["styled", "indented and cited", "only indented", "long and styled", "long and indented"],
)
def test_a_block_quotation_is_known_by_its_style_or_indent(lead, block, label, counts):
    assert bool(flagged({name: with_block(name, lead, block, label) for name in "ab"} | honest(6))) == counts


def codes(report, name):
    return [notice.code for notice in report.texts[name].notices]


def test_copying_from_the_reading_is_noticed_and_quoting_it_is_not():
    reading = essay("reading", 400).replace("\n\n", " ")
    taken = " ".join(reading.split()[:90])
    texts = {"copier": f"{essay('own', 60)} {taken}", "quoter": f"{essay('other', 60)} “{taken}”"} | honest(4)
    report = wording(texts, templates=[reading])
    assert (report.texts["copier"].from_readings, report.texts["quoter"].from_readings) == (0.6, 0)
    assert (codes(report, "copier"), codes(report, "quoter")) == (["matching.from_readings"], [])


def test_a_worksheet_that_everybody_kept_is_not_noticed():
    sheet = essay("sheet", 300)
    report = wording({name: f"{sheet} {text}" for name, text in honest(5).items()}, templates=[sheet])
    assert [codes(report, name) for name in report.texts] == [[]] * 5


@pytest.mark.parametrize(
    ("before", "after", "quoted"),
    [
        ("Sure! Here is an essay on tides:", "", "Sure! Here is an essay on tides"),
        ("", "As an AI language model, I have no holidays.", "As an AI language model"),
        ("", "For instance, [insert example].", "[insert example]"),
        ("", "https://example.org/?utm_source=chatgpt.com", "utm_source=chatgpt.com"),
        ("", "It rose.[12] It fell.[13] It rose again.[27]", "[12] [13] [27]"),
        ("Certainly, tides matter.", "She worked as an AI researcher and wrote [sic] a[1], b[2] and c[3].", None),
        ("", "It rose.[1] It fell.[2] It rose.[3]\n\n[1] Tide tables\n[2] The log\n[3] Letters", None),
    ],
)
def test_leftovers_are_quoted_in_a_notice(before, after, quoted):
    notices = wording(both(before, after)).texts["a"].notices
    assert [notice.args["quoted"] for notice in notices] == [quoted] * bool(quoted)
