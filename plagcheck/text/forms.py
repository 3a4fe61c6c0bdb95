"""Know a paragraph that was handed out by its shape: a declaration, a pledge or a question."""

import re
from collections.abc import Iterator

LONGEST = 1200  # characters in such a paragraph
HEAD, TAIL = 1000, 1500  # characters at each end of a file, where a form or a question stands

# A blank line, or the end of a line that ends a sentence: a wrapped line does not end its paragraph.
_STOP = "[.!?)。？]"
_BREAK = re.compile(rf"\n(?:[^\S\n]{{0,8}}+\n|(?<={_STOP}\n)|(?<={_STOP}[ \r]\n)|(?<={_STOP}[ \r][ \r]\n))")
_AVOWS = re.compile(
    r"\b(?:I|we)\b[^.]{0,60}?\b(?:declare|certify|confirm|pledge|affirm|attest|acknowledge|understand|have read"
    r"|have neither|have not|(?:am|are) aware)\b|\bon my hono|\bby submitting\b|erkläre|versicher|déclare|certifie"
    r"|atteste|soussign|declar[oa]|dichiar|verklaar|oświadcz|intygar|försäkrar|erklærer|заявля|подтвержда|声明|承诺|誓",
    re.IGNORECASE,
)
# For lower case: ignoring case would make the search several times as slow.
_OF_HONESTY = re.compile(
    r"own (?:\w{1,12} )?(?:work|words)|plagi|misconduct|collusion|academic (?:integrity|honesty|dishonesty)"
    r"|unauthori[sz]ed|hono(?:u)?r code|(?:been|previously) submitted|selbst(?:st)?ändig|eigenständig|hilfsmittel"
    r"|personnel|moi-même|propi[oa]|própri[oa]|autor[ií]a|eigen werk|samodziel|självständig|eget arbe|самостоятельн"
    r"|独立|原创|剽窃|抄袭"
)
_NUMBERED = re.compile(
    r"\W{0,4}(?:(?:question|q|task|prompt|topic|title|exercise|aufgabe|frage|sujet|pregunta|vraag)\b ?\d{0,2}[.:)]"
    r"|q?\d{1,2}[a-z]?[.:)] )",
    re.IGNORECASE,
)
_MARKS = re.compile(r"[\[(]\d{1,4} ?(?:marks?|points?|pts|words|punkte|puntos|分)[\])]\W{0,3}$", re.IGNORECASE)
_INSTRUCTS = re.compile(
    r"(?:^|[.?!:'’\"”)] |, )(?:critically |briefly )?(?:discuss|assess|evaluate|explain|analy[sz]e|compare|describe"
    r"|outline|justify|examine|write (?:an?|your)|support your|use specific|to what extent|erörter(?:e|n Sie)"
    r"|diskutiere(?:n Sie)?|erläuter(?:e|n Sie)|discutez|expliquez|commentez|analice|explique)\b"
    r"[^.?!]{0,300}+[.?!]?\W{0,3}$",
    re.IGNORECASE,
)


def fills_a_line(text: str, start: int, end: int) -> bool:
    """Whether a stretch is a quarter of its line at least. In a large class, most shared stretches are far less."""
    reach = 3 * (end - start)
    before = text.rfind("\n", max(0, start - reach), start) + 1 or max(0, start - reach - 1)
    after = text.find("\n", end, end + reach)
    return (start - before) + (min(len(text), end + reach + 1) if after < 0 else after) - end <= reach


def paragraphs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Those that the stretch touches, but for any that is too long to be a form's."""
    first, limit = max(0, start - LONGEST), end + LONGEST
    breaks = [match.span() for match in _BREAK.finditer(text, first, limit)]
    for last, following in [*breaks, (min(limit, len(text)), 0)]:
        if first < end and last > start and last - first < LONGEST:
            yield first, last
        first = following


def is_handed_out(paragraph: str, *, at_head: bool, at_tail: bool, holders: int) -> bool:
    """`holders` is how many texts have it."""
    paragraph = " ".join(paragraph.split())
    if (at_head or at_tail) and _OF_HONESTY.search(paragraph.lower()) and _AVOWS.search(paragraph):
        return True
    if _MARKS.search(paragraph[-30:]):
        return True
    # Students number their answers too, so a number is not enough. Anybody may end an introduction with a question.
    numbered = bool(_NUMBERED.match(paragraph))
    if paragraph.endswith(("?", "？")) and (numbered or (at_head and holders > 2)):
        return True
    return (numbered or at_head) and bool(_INSTRUCTS.search(paragraph))
