"""Split the prose of a whole class into words."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np

from plagcheck.arrays import Array, batches, in_threads, number
from plagcheck.kinds import Words
from plagcheck.messages import Message
from plagcheck.sections import PROSE, Content, Given
from plagcheck.text import characters, disguises
from plagcheck.text.apparatus import marked
from plagcheck.text.chunks import Chunk, Respaced, read_chunk
from plagcheck.text.language import detect, script_of, stems_of, stop_words_of
from plagcheck.text.segmenting import FEWEST_CHANGES
from plagcheck.text.spacing import respaced
from plagcheck.text.tokens import hash_strings

CHUNK = 250_000  # characters tokenized at once: few enough to stay in the processor's cache
ASIDES = "quotation", "indented", "references", "apparatus", "formula"
PART_WORD = 0.6  # a Han character or a Thai syllable is about this much of a word


def split_words(texts: Sequence[Given], language: str | None = None, *, stem: bool = True, voters: int = 0) -> Words:
    """Split texts into words. The language is found from the first `voters` texts, or all, unless it is given.

    Only distinct forms are handled as strings, and a class has few of those.
    """
    contents = [Content.of(text) for text in texts]
    prose = [content.text_of(PROSE) for content in contents]
    sizes, voters = np.array([len(text) + 2 for text in prose], np.int64), voters or len(prose)
    voting = list(batches(sizes[:voters], CHUNK)) or [slice(0, 0)]
    others = [slice(voters + part.start, voters + part.stop) for part in batches(sizes[voters:], CHUNK)]
    chunks = in_threads(lambda part: read_chunk(prose[part], part.start), voting + others, fewest=4)
    numbers, renumbered, written = _forms(chunks)
    given, language = language, language or _language(written, numbers, chunks[: len(voting)])
    if mended := respaced(prose, chunks, renumbered, written, stop_words_of(language)):
        chunks = [
            read_chunk(prose[part], part.start, mended) if mended.keys() & range(part.start, part.stop) else chunk
            for part, chunk in zip(voting + others, chunks, strict=True)
        ]
        numbers, renumbered, written = _forms(chunks)
        language = given or _language(written, numbers, chunks[: len(voting)])
    bounds = np.append(0, np.concatenate([chunk.lengths for chunk in chunks]).cumsum())
    before = bounds[[part.start for part in voting + others]]

    plain, flags = _plain(written, language)
    stop = np.fromiter(map(stop_words_of(language).__contains__, plain), bool, len(plain))
    hashes, terms = np.unique(hash_strings(stems_of(plain, language) if stem else plain), return_inverse=True)
    lengths = np.fromiter(map(len, plain), np.int64, len(plain))
    initials = characters.kinds_of(characters.code_points("".join(plain))[lengths.cumsum() - lengths])
    parts = np.bincount(terms, initials >= characters.HAN) > 0

    def each_word(of_forms: Array) -> Array:
        own = zip(renumbered, chunks, strict=True)
        return np.concatenate([of_forms.take(new).take(chunk.forms) for new, chunk in own])

    starts = np.concatenate([chunk.starts for chunk in chunks])
    placed = list(zip(chunks, before, strict=True))
    return Words(
        texts=prose,
        language=language,
        bounds=bounds,
        starts=starts,
        ends=np.concatenate([chunk.ends for chunk in chunks]),
        terms=each_word(terms.astype(np.int32)),
        stop=each_word(stop),
        questions=_questions(contents, bounds, starts),
        hashes=hashes,
        sizes=np.where(parts, PART_WORD, 1).astype(np.float32),
        informative=parts | (np.bincount(terms, lengths > 2) > 0),
        notices=_notices(each_word(flags), bounds, mended),
        asides={
            kind: np.hstack([spans, *(chunk.asides[kind] + word for chunk, word in placed if kind in chunk.asides)])
            for kind, spans in _marked(contents, bounds, starts).items()
        },
    )


def _forms(chunks: Sequence[Chunk]) -> tuple[Array, list[Array], list[str]]:
    """The number in the class of each chunk's forms, end to end and by chunk, and how each form is written."""
    numbers, first, _ = number(np.concatenate([chunk.hashes for chunk in chunks]))
    is_new = np.zeros(len(numbers), bool)
    is_new[first] = True
    numbers = (is_new.cumsum(dtype=np.int32) - 1).take(first).take(numbers)  # in the order in which they are listed
    cuts = np.cumsum([len(chunk.hashes) for chunk in chunks])[:-1]
    written: list[str] = []
    for chunk, new in zip(chunks, np.split(is_new, cuts), strict=True):
        written += chunk.written(np.extract(new, chunk.firsts))
    return numbers, np.split(numbers, cuts), written


def _marked(contents: Sequence[Content], bounds: Array, starts: Array) -> dict[str, Array]:
    """`Words.asides`, as far as the files themselves mark them."""
    rows: dict[str, list[Array]] = {kind: [] for kind in ASIDES}
    for text, content in enumerate(contents):
        for kind, *span in marked(content) if content.marks else ():
            rows[kind].append(bounds[text] + starts[bounds[text] : bounds[text + 1]].searchsorted(span))
    return {kind: np.array(spans, np.int64).reshape(-1, 2).T for kind, spans in rows.items()}


def term_hashes(written: list[str], language: str) -> Array:
    """The hash of the term that `split_words` makes of each written form."""
    return hash_strings(stems_of(_plain(written, language)[0], language))


def _questions(contents: Sequence[Content], bounds: Array, starts: Array) -> Array:
    questions = np.zeros(len(starts), np.uint16)
    for text in {text for text, content in enumerate(contents) for section in content.sections if section.question}:
        own = slice(bounds[text], bounds[text + 1])
        questions[own] = contents[text].questions_at(starts[own].tolist())
    return questions


def _language(written: list[str], numbers: Array, voting: Sequence[Chunk]) -> str:
    votes = np.concatenate([chunk.counts for chunk in voting])
    counts = np.bincount(numbers[: len(votes)], votes)
    commonest: Counter[str] = Counter()
    forms = np.argsort(-counts, kind="stable")[:300]
    for form, count in zip(forms.tolist(), counts[forms].astype(int).tolist(), strict=True):
        commonest[written[form].casefold()] += count
    return detect(+commonest)


def _plain(written: list[str], language: str) -> tuple[list[str], Array]:
    """Each form in plain lower-case letters, and the flags of its disguises."""
    script, flags = script_of(language), np.zeros(len(written), np.uint8)
    plain = list(map(str.lower, written))
    odd = {
        form: word
        for form, word in enumerate(written)
        if not (word.isascii() and word.isalpha()) or "I" in word or script != "Latin"
    }
    retyped = disguises.retyped(odd, stop_words_of(language))
    for form, word in (odd | retyped).items():
        if not (word.isascii() and word.isalnum()) or script != "Latin":
            word, flags[form] = disguises.undo(word, script)
            # English needs no accents to tell words apart, so there they can only hide one.
            word = disguises.unaccented(word) if language == "english" else word
        plain[form] = word.casefold() or " "
    if retyped:  # "eth0" is nobody's disguise: only a word that is otherwise in use counts as one
        mended = {plain[form] for form in retyped if len(plain[form]) > 2}
        others = compress(plain, np.isin(np.arange(len(plain)), list(retyped), invert=True).tolist())
        in_use = mended.intersection(others) | mended & stop_words_of(language)
        flags[[form for form in retyped if plain[form] in in_use]] |= disguises.RETYPED
    return plain, flags


def _notices(flags: Array, bounds: Array, mended: Respaced) -> list[list[str]]:
    """For each text, the disguises that were undone in it, given the flags of each word."""
    at = np.flatnonzero(flags > 0)
    owners = np.searchsorted(bounds, at, "right") - 1
    found: list[list[str]] = [[] for _ in range(len(bounds) - 1)]
    for flag, code in disguises.NOTICES.items():
        counts = np.bincount(owners[flags[at] & flag > 0])
        for text in np.flatnonzero(counts >= disguises.NOTICE_FROM).tolist():
            found[text].append(Message(code, count=int(counts[text])))
    for text, stretches in mended.items():
        added = sum(end == start for words in stretches for (_, end), (start, _) in pairwise(words))
        if added >= FEWEST_CHANGES:
            found[text].append(Message("matching.run_together", count=added))
    return found
