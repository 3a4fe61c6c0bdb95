"""Find what is left behind when text is pasted from a chat or a web page. A notice quotes it, and concludes nothing."""

import re
from collections.abc import Iterator

from plagcheck.messages import Message

EDGE = 300  # characters at each end of a text, where a chat's greeting and offer of more stand
MOST_QUOTED = 4
TRAIL = 3  # different numbers in square brackets
LISTED = 200  # characters of a reference list

# These two begin with a line break, which is found far sooner than the start of a line.
_GREETING = re.compile(
    r"\n\W{0,4}((?:Certainly|Sure|Of course|Absolutely|Okay|Claro|Bien sûr|Natürlich|Gerne)[!,.] "
    r"(?:[Hh]ere(?:['’]s| is| are)|Below is|[Aa]quí (?:tienes|está)|[Vv]oici|[Hh]ier ist)[^\n:.!]{0,60}"
    r"|Here(?:['’]s| is) (?:an?|your) [^\n]{0,30}?(?:\d-word|rewritten|revised|paraphrased)[^\n:.]{0,40})"
)
_OFFER = re.compile(
    r"\n\W{0,4}((?:Let me know if you(?:['’]d| would)? (?:like|want) me to|Would you like me to|Regenerate response)"
    r"[^\n.!?]{0,60})"
)
# Each is looked for only in a text that has the string before it, which is far quicker to find.
_ANYWHERE = (
    ("s an AI", re.compile(r"\b([Aa]s an AI(?: language model| assistant| model)?), I\b")),
    ("s of my", re.compile(r"\b([Aa]s of my (?:last |latest )?(?:knowledge|training) (?:cut-?off|update))")),
    ("[", re.compile(r"(\[(?:[Ii]nsert |INSERT |[Yy]our |oaicite:|citation needed)[^\[\]\n]{0,60}\])")),
    ("=", re.compile(r"(utm_source=(?:chatgpt|openai|perplexity|copilot|claude|gemini)(?:\.com|\.ai)?)")),
)
_MARKER = re.compile(r"\[(?:(?<=[.,;”\"\]].)|(?<=\w\w\w\w.)|(?<=\w\w .))\d{1,3}\](?=[\s.,;\[]|$)")
_NUMBERED_ENTRY = re.compile(r"^[^\S\n]{0,8}(?:\[\d{1,3}\]|\d{1,3}\.)[^\S\n]{1,8}\S", re.MULTILINE)


def find_leftovers(text: str) -> Iterator[Message]:
    matches = [_GREETING.search("\n" + text[:EDGE])]
    matches += [pattern.search(text) for sign, pattern in _ANYWHERE if sign in text]
    matches.append(_OFFER.search(("\n" + text)[-EDGE - 1 :]))
    for quoted in [match[1] for match in matches if match][:MOST_QUOTED]:
        yield Message("matching.leftover", quoted=quoted.strip())


def find_markers(text: str, listed: int) -> Iterator[Message]:
    """A trail of citation numbers that lead nowhere. `listed` is how many characters of the text are references."""
    if "[" in text and listed < LISTED:
        markers = list(dict.fromkeys(_MARKER.findall(text)))
        if len(markers) >= TRAIL and len(_NUMBERED_ENTRY.findall(text)) < 2:
            yield Message("matching.markers", count=len(markers), quoted=" ".join(markers[:MOST_QUOTED]))
