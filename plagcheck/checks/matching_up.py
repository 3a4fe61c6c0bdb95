"""One student, one submission: which new hand-ins belong to one that is there, and which of its files they replace."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, TypeVar

from plagcheck.checks.identity import MOST_NAMESAKES, Who, recognise
from plagcheck.intake import names
from plagcheck.intake.spellings import is_nameless

Key = TypeVar("Key", bound=Hashable)

SAME_WORK = 0.3  # of the longer text's three-word phrases; two honest essays on one task share a few hundredths
FEWEST_PHRASES = 10  # a shorter text, like one that could not be read, says nothing of who wrote it
FEWEST_IN_PARTS = 3  # students who have several files each, before that is taken for the class's habit

_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u9fff]+")  # some scripts have no spaces


class CurrentFile(NamedTuple):
    """One file of a hand-in that no later file has replaced so far."""

    key: int
    name: str
    sha256: str


@dataclass(frozen=True)
class HandIn:
    who: Who
    files: Sequence[CurrentFile]


@dataclass(frozen=True)
class Join(Generic[Key]):
    new: Key
    known: Key
    replaced: Mapping[int, int] = field(default_factory=dict)  # the key of each file that gives way, and to which


Texts = Callable[[list[int]], Mapping[int, str]]  # by the files' keys; empty for one that cannot be read


def match_up(new: Mapping[Key, HandIn], known: Mapping[Key, HandIn], texts_of: Texts) -> Iterator[Join[Key]]:
    """Takes the new hand-ins in order of arrival (`Who.turn`). One that joins nobody may be joined by a later one."""
    known = dict(known)
    turns: dict[tuple[int, bool, str], dict[Key, HandIn]] = defaultdict(dict)
    for key, hand_in in new.items():
        turns[hand_in.who.turn][key] = hand_in
    for turn, batch in sorted(turns.items()):
        others = {key: each for key, each in known.items() if each.who.turn != turn and not each.who.is_group}
        for joins in (_recognised(batch, others, texts_of) if others else (), _in_parts(batch)):
            for join in joins:
                home = known if join.known in known else batch
                kept = [file for file in home[join.known].files if file.key not in join.replaced]
                home[join.known] = replace(home[join.known], files=[*kept, *batch.pop(join.new).files])
                yield join
        known |= batch


def replaced_by(
    old: Sequence[CurrentFile], new: Sequence[CurrentFile], texts: Mapping[int, str]
) -> dict[int, int] | None:
    """Which old files the new ones are versions of. None when both have texts, and those are unrelated."""
    phrases = {file.key: phrases_in(texts.get(file.key, "")) for file in (*old, *new)}
    related = {
        a.key: b.key
        for a in old
        for b in new
        if (a.sha256 and a.sha256 == b.sha256) or _is_same_work(phrases[a.key], phrases[b.key])
    }
    readable = [file.key for file in new if len(phrases[file.key]) >= FEWEST_PHRASES]
    if related or not readable:
        return related
    return {file.key: readable[0] for file in old if len(phrases[file.key]) < FEWEST_PHRASES} or (None if old else {})


def better_name(*whos: Who) -> str:
    """The first that is a person's, and not "essay"."""
    return min(whos, key=lambda who: (not who.is_named, not who.spellings[0].words)).names[0]


def _recognised(batch: Mapping[Key, HandIn], known: Mapping[Key, HandIn], texts_of: Texts) -> list[Join[Key]]:
    new = {key: each.who for key, each in batch.items() if not each.who.is_group}
    whos = {key: each.who for key, each in known.items()}
    are_people = 2 * sum(who.is_named for who in whos.values()) >= len(whos)
    found = _by_file({key: batch[key] for key in new}, known) | {
        key: other
        for key, other in recognise(new, whos).items()
        if new[key].vouched or whos[other].vouched or (are_people and new[key].is_named and whos[other].is_named)
    }
    found = {key: other for key, other in found.items() if str(other) not in new[key].not_with}
    texts = texts_of([file.key for key, other in found.items() for file in (*batch[key].files, *known[other].files)])
    joins = []
    for key, other in found.items():
        replaced = replaced_by(known[other].files, batch[key].files, texts)
        if replaced is not None or new[key].has_id_of(whos[other]):
            joins.append(Join(key, other, replaced or {}))
    return joins


def _by_file(new: Mapping[Key, HandIn], known: Mapping[Key, HandIn]) -> dict[Key, Key]:
    """The very same file under another person's name is a copy, so one of the two must be called after nobody else."""
    holders: dict[str, tuple[dict[Key, str], dict[Key, str]]] = defaultdict(lambda: ({}, {}))
    for side, hand_ins in enumerate((new, known)):
        for key, hand_in in hand_ins.items():
            for file in hand_in.files:
                holders[file.sha256][side][key] = names.stem(file.name)
    found = {}
    for sha256, (ones, others) in holders.items():
        if sha256 and len(ones) == len(others) == 1:
            (key, name), (other, its_name) = *ones.items(), *others.items()
            a, b = new[key].who, known[other].who
            if not a.differs(b) and (_stands_for(a, b, its_name) or _stands_for(b, a, name)):
                found[key] = other
    return found


def _stands_for(label: Who, named: Who, file_name: str) -> bool:
    """As `essay`, `Lena`, or the title that the download has for the file, may for Lena Late."""
    if label.vouched or label.is_named or not (named.vouched or named.is_named):
        return False
    return is_nameless(label.names[0]) or label.resembles(named) or label.names[0] == file_name


def _in_parts(batch: Mapping[Key, HandIn]) -> Iterator[Join[Key]]:
    """Joins `Okafor_Mira_4_1` and `Okafor_Mira_4_2` as one student's, if most of the class has such sets of files."""
    by_name = defaultdict(list)
    for key, hand_in in batch.items():
        if not hand_in.who.vouched and hand_in.who.is_named and len(hand_in.files) == 1:
            by_name[hand_in.who.spellings[0].words].append(key)
    sets = [
        keys
        for keys in by_name.values()
        if 1 < len(keys) == len({batch[key].files[0].name for key in keys}) <= MOST_NAMESAKES
    ]
    if len(sets) >= FEWEST_IN_PARTS and 2 * sum(map(len, sets)) > len(batch):
        yield from (Join(key, first) for first, *rest in sets for key in rest)


def phrases_in(text: str) -> set[tuple[str, ...]]:
    """Each three words in a row, by which two versions of one text are known."""
    words = _WORD.findall(text.casefold())
    return set(zip(words, words[1:], words[2:], strict=False))


def _is_same_work(a: set[tuple[str, ...]], b: set[tuple[str, ...]]) -> bool:
    return bool(a and b) and len(a & b) >= SAME_WORK * max(len(a), len(b))
