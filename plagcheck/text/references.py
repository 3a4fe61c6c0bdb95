"""Find reference lists."""

import re
from collections.abc import Iterator

import numpy as np

from plagcheck.arrays import Array

HEADINGS = """
references, reference list, list of references, references cited, works cited, work cited,
works consulted, bibliography, annotated bibliography, selected bibliography, sources, sources cited,
sources used, list of sources, citations, literature, literature cited, further reading, endnotes,
resources, referencias, referencias bibliográficas, bibliografía, obras citadas, fuentes, références,
références bibliographiques, bibliographie, ouvrages cités, literatur, literaturverzeichnis, quellen,
quellenverzeichnis, bibliografia, riferimenti, referências, referências bibliográficas, bronnen,
bronnenlijst, literatuur, literatuurlijst, referenties, källor, källförteckning, referenser, kilder,
litteratur, litteraturliste, lähteet, literatura, irodalomjegyzék, bibliografie, kaynakça, kaynaklar,
daftar pustaka, tài liệu tham khảo, литература, список литературы, список использованной литературы,
источники, библиография, література, βιβλιογραφία, πηγές, المراجع, المصادر, منابع, ביבליוגרפיה,
संदर्भ, संदर्भ सूची, บรรณานุกรม, เอกสารอ้างอิง, 参考文献, 參考文獻, 引用文献, 참고문헌
"""
_NAMES = {" ".join(name.split()) for name in HEADINGS.split(",")}
_HEADING = re.compile(r"(?:[^\w\n]|[\d_]|[IVX]+\.){0,10}+([^\n:：]{2,40}+)(?:[:：]|$)", re.MULTILINE)
LONGEST_HEADING = 50  # characters
_CITES = re.compile(
    r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|https?:|www\.|\bdoi\b|\bisbn\b|\bn\.d\.|\bpp?\. ?\d|\bet al\b", re.I
)
_LINE = re.compile(r"[^\n]+")
ENTRY = 450  # characters that one year, address or page number accounts for; prose has far fewer of those
UNDATED = 160  # characters of an entry that has none


def possible_headings(points: Array) -> Array:
    """The starts of the lines that end, or have a colon, soon enough to be a heading."""
    stops = np.flatnonzero((points == ord("\n")) | (points == ord(":")) | (points == ord("：")))
    length = np.diff(stops)
    starts: Array = stops[:-1][(points[stops[:-1]] == ord("\n")) & (length > 2) & (length <= LONGEST_HEADING)] + 1
    return starts


def find_references(text: str, lines: list[int]) -> Iterator[tuple[int, int]]:
    """Each heading with the entries under it, given the starts of the lines that may be headings.

    The list ends with its last dated entry before any prose, so an essay under a false heading is not part of it.
    """
    end = 0
    for start in lines:
        heading = _HEADING.match(text, start)
        if start < end or not heading or " ".join(heading[1].lower().strip(" \t\r.*_#=-)]】").split()) not in _NAMES:
            continue
        end, undated = heading.end(), 0
        for line in _LINE.finditer(text, end):
            length, cites = len(line[0].strip()), len(_CITES.findall(line[0]))
            undated = 0 if cites else undated + length
            if undated > 2 * UNDATED or length > (ENTRY * min(cites, 2) or UNDATED) or _is_prose(line[0]):
                break
            if cites:
                end = line.end()
        if len(text[end : end + 4 * UNDATED].strip()) <= 2 * UNDATED:
            end = min(len(text), end + 4 * UNDATED)
        yield start, end


def _is_prose(line: str) -> bool:
    """Entries are mostly names, titles and figures; a long line that is nearly all small letters is not one."""
    words = line.split()
    return len(words) > 30 and sum(word.islower() for word in words) > 0.75 * len(words)
