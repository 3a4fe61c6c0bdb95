"""What a comparison returns. Offsets count characters of the strings given, and ends are exclusive."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from plagcheck.matching.exercises.rows import AnswerRow, SharedPicture
from plagcheck.matching.settings import Settings
from plagcheck.messages import Message

if TYPE_CHECKING:
    from plagcheck.matching.paraphrase import Embedding
    from plagcheck.matching.terms import TermIndex

Span = tuple[int, int]
AsideKind = Literal["template", "quotation", "references", "common", "apparatus", "boilerplate"]


@dataclass(frozen=True)
class Passage:
    a_start: int
    a_end: int
    b_start: int
    b_end: int
    words: int = 0  # how many words match
    classmates: int = 0  # how many other texts have it too
    kind: Literal["wording", "paraphrase", "code", "answer", "data"] = "wording"
    translated: bool = False  # a paraphrase whose two sides are in different languages


@dataclass(frozen=True)
class RareTerm:
    term: str  # a word or a short phrase, as one of the two texts writes it
    used_by: int  # how many texts use it, these two included
    a_spans: list[Span]
    b_spans: list[Span]


@dataclass(frozen=True)
class Renaming:
    """A name in one program's matched code that stands where the other has another."""

    in_a: str
    in_b: str
    times: int


@dataclass(frozen=True)
class Evidence:
    reasons: list[str]  # plain sentences that name nobody and quote nothing
    share_of_a: float
    share_of_b: float
    rare_terms: list[RareTerm]
    passages: list[Passage]  # in the order of text a
    renamings: list[Renaming] = field(default_factory=list)  # the most frequent first
    answers: Sequence[AnswerRow] = field(default_factory=list)  # of a test or worksheet, the most telling first
    pictures: list[SharedPicture] = field(default_factory=list)
    by_data_alone: bool = False  # whether it takes the measurements or pictures to flag the pair

    def flipped(self) -> "Evidence":
        terms = [replace(term, a_spans=term.b_spans, b_spans=term.a_spans) for term in self.rare_terms]
        passages = [
            replace(p, a_start=p.b_start, a_end=p.b_end, b_start=p.a_start, b_end=p.a_end)
            for p in sorted(self.passages, key=lambda passage: passage.b_start)
        ]
        return replace(
            self,
            share_of_a=self.share_of_b,
            share_of_b=self.share_of_a,
            rare_terms=terms,
            passages=passages,
            renamings=[Renaming(each.in_b, each.in_a, each.times) for each in self.renamings],
            answers=[row.flipped() for row in self.answers],
            pictures=[picture.flipped() for picture in self.pictures],
        )


def why_apart(code: str) -> Message:
    """The sentence for a `Pair.apart`."""
    return Message("apart." + code.replace(" ", "_"))


# Pairs and stretches set aside are never changed, but a check makes thousands, and frozen ones take thrice as long.
@dataclass(unsafe_hash=True)
class Pair:
    """Two texts and how alike they are. When one is a source, it is `b`."""

    a: str
    b: str
    flagged: bool
    score: float
    cosine: float
    explain: Callable[[], Evidence] = field(repr=False, compare=False)
    reworded: float = 0  # the paraphrase stage's own score, where it found anything
    apart: str = ""  # what explains the likeness, by its code in `messages.apart`; such a pair is never flagged
    cosine_counts: bool = False  # whether a high cosine is enough to flag it, as in prose but not in code or a test

    def set_apart(self, code: str) -> Self:
        return replace(self, flagged=False, apart=code, explain=lambda: self.evidence)

    @cached_property
    def evidence(self) -> Evidence:
        """Worked out on first use: most pairs are only somebody's nearest neighbour, and nobody opens them."""
        return self.explain()

    @property
    def reasons(self) -> list[str]:
        return self.evidence.reasons

    @property
    def share_of_a(self) -> float:
        return self.evidence.share_of_a

    @property
    def share_of_b(self) -> float:
        return self.evidence.share_of_b

    @property
    def rare_terms(self) -> list[RareTerm]:
        return self.evidence.rare_terms

    @property
    def passages(self) -> list[Passage]:
        return self.evidence.passages

    def flipped(self) -> Self:
        """The same pair with `a` and `b` changed over."""
        return replace(self, a=self.b, b=self.a, explain=lambda: self.evidence.flipped())

    def as_dict(self) -> dict[str, Any]:
        figures = {"a": self.a, "b": self.b, "flagged": self.flagged, "score": self.score, "cosine": self.cosine}
        rows = {"answers": [row._asdict() for row in self.evidence.answers]}
        rows["pictures"] = [picture._asdict() for picture in self.evidence.pictures]
        return figures | {"apart": self.apart} | asdict(replace(self.evidence, answers=[])) | rows


@dataclass(unsafe_hash=True, slots=True)
class SetAside:
    start: int
    end: int
    kind: AsideKind


@dataclass(frozen=True)
class TextSummary:
    words: int
    status: Literal["compared", "too short"]
    notices: list[str]
    set_aside: list[SetAside]  # in order, and never overlapping
    from_readings: float = 0  # the share of its words that are a template's, outside quotations


@dataclass(frozen=True)
class CommonText:
    """Wording that many texts have."""

    text: str
    used_by: int


@dataclass(frozen=True)
class Alike:
    """Texts that read as if from one outside origin."""

    members: list[str]
    phrases: list[CommonText]  # those that most of them use


@dataclass(frozen=True)
class Report:
    pairs: list[Pair]  # best first
    texts: dict[str, TextSummary]  # sources included
    common_text: list[CommonText]  # set aside, because it was probably handed out
    histogram: list[int]  # how many texts have their highest score in each twentieth of 0 to 1
    language: str
    settings: Settings
    paraphrase_checked: bool
    notices: list[str]  # about the whole check, such as why paraphrase was not checked
    context: Callable[[], bytes] = field(repr=False, compare=False)  # what `open_pairs` needs to know of the class
    term_index: "Callable[[], TermIndex]" = field(repr=False, compare=False)  # for searching the class
    alike_groups: list[Alike] = field(default_factory=list)  # the largest first
    task: CommonText | None = None  # what the openings restate, if no template has it
    sources: frozenset[str] = frozenset()  # their names
    # By name and model. With these, the next `compare` reads only what is new.
    embeddings: "dict[tuple[str, str], Embedding]" = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def groups(self) -> list[list[str]]:
        """Three or more of the class whose flagged pairs are about one text, the largest first."""
        from plagcheck.matching.sharing import members_of, split_groups  # slow to import

        flagged = [pair for pair in self.pairs if pair.flagged and pair.b not in self.sources]
        return [sorted(members_of(group)) for group in split_groups(flagged)]

    @property
    def alike(self) -> list[list[str]]:
        return [group.members for group in self.alike_groups]
