"""Where the words of a stretch truly begin and end, judged by the words that the rest of the class uses."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import accumulate, pairwise
from math import inf, log

Span = tuple[int, int]
Stretches = list[list[Span]]  # of one text, each as its words

# A known word costs the logarithm of its rarity.
UNKNOWN_WORD, UNKNOWN_LETTER, CHANGE = 10, log(26), 1  # the last is for each space that is added or taken out
FEWEST_CHANGES = 12  # spaces in a stretch
LEAST_ADDED, LEAST_REMOVED = 0.6, 0.15  # spaces for each word as written; cutting up German compounds adds about 0.3
MOST_COST, LEAST_KNOWN = 0.7, 0.85  # against the cost as written, and the share of the letters that are in known words
SMALL_WORDS = 0.04  # of the words that adding spaces brings out, at least this share are stop words
LONGEST_WORD = 30
OPENING = 4  # letters by which most words are ruled out


def mend(
    texts: Sequence[str],
    suspects: Mapping[int, Stretches],
    forms: Sequence[str],
    counts: Sequence[int],
    stop_words: Container[str],
) -> dict[int, Stretches]:
    """Of the suspect stretches, those that are disguised, with their true words. `forms` are all the class's."""
    total, uses = sum(counts), _possible_words(texts, suspects, forms, counts)
    # The beginnings of known words are listed too, at infinite cost, to show when it is worth reading on.
    costs = {word[:length]: inf for word in uses for length in range(1, len(word))}

    def count(change: Mapping[str, int], sign: int) -> None:
        for word in filter(uses.__contains__, change):
            uses[word] += sign * change[word]
            costs[word] = log(total / uses[word]) if uses[word] > 0 else inf

    def words_of(text: int, stretches: Stretches) -> Counter[str]:
        words = (_lower(texts[text][start:end]) for spans in stretches for start, end in spans)
        return Counter(word.replace(" ", "").replace("-", "") for word in words)

    def attempt(text: int) -> tuple[tuple[int, int], Stretches]:
        """How likely this text is to be the disguised one of two, and its true words."""
        count(own := words_of(text, suspects[text]), -1)  # it cannot vouch for itself
        readings = [(spans, _true_words(texts[text], spans, costs)) for spans in suspects[text]]
        count(own, 1)
        mended = [words for _, words in readings if words]
        change = words_of(text, mended)
        change.subtract(words_of(text, [spans for spans, words in readings if words]))
        gained = sum(times for word, times in change.items() if len(word) > 2 and word in stop_words)
        is_plain = max(map(len, own)) >= 2 * LONGEST_WORD  # in any language, also one whose small words are not known
        is_likely = gained >= SMALL_WORDS * max(change.total(), 0) or (is_plain and gained >= 0)
        return (gained, -change.total()), mended if is_likely else []

    costs |= {word: log(total / times) for word, times in uses.items()}
    attempts = {text: attempt(text) for text in suspects}
    # An original can be read as its disguised copy just as well as the other way round. The copy is the one that gains
    # small words, or else loses fragments, and once it is found out its forms vouch for nobody.
    found: dict[int, Stretches] = {}
    for text in sorted(attempts, key=attempts.__getitem__, reverse=True):
        if mended := attempts[text][1] and (attempt(text) if found else attempts[text])[1]:
            found[text] = mended
            count(words_of(text, suspects[text]), -1)
            count(words_of(text, mended), 1)
    return found


def _possible_words(
    texts: Sequence[str], suspects: Mapping[int, Stretches], forms: Sequence[str], counts: Sequence[int]
) -> Counter[str]:
    """The uses of those whose first letters are somewhere in the stretches, which are few of a class's."""
    letters = "".join(
        _lower(texts[text][start:end]) for text, own in suspects.items() for spans in own for start, end in spans
    )
    seen = {letters[at : at + length] for length in range(1, OPENING + 1) for at in range(len(letters))}
    uses: Counter[str] = Counter()
    for word, times in zip(_lower("\n".join(forms)).split("\n"), counts, strict=True):
        if word[:OPENING] in seen and len(word) < LONGEST_WORD:
            uses[word] = uses.get(word, 0) + times
    return uses


def _lower(text: str) -> str:
    return text.replace("İ", "i").lower()  # the one letter that would become two


def _true_words(text: str, spans: list[Span], costs: dict[str, float]) -> list[Span]:
    """The cheapest reading of a stretch, or nothing if that is not clearly better than how it is written."""
    forms = [_lower(text[start:end]) for start, end in spans]
    letters, ends = "".join(forms), list(accumulate(map(len, forms)))
    # A word may run on over a space or a hyphen, and over nothing else.
    gaps = (text[end:start] for (_, end), (start, _) in pairwise(spans))
    stops = [end for end, gap in zip(ends, gaps, strict=False) if gap not in (" ", "-")]
    written, cuts, cost = set(ends), [0], 0.0
    for start, end in pairwise([0, *stops, len(letters)]):
        own_cost, own_cuts = _cheapest(letters, start, end, written, costs)
        cost += own_cost
        cuts += own_cuts
    as_written = sum(min(costs.get(form, inf), UNKNOWN_WORD + UNKNOWN_LETTER * len(form)) for form in forms)
    known = sum(end - start for start, end in pairwise(cuts) if costs.get(letters[start:end], inf) < inf)
    added, removed = len(set(cuts[1:]) - written), len(written - set(cuts))
    if added < max(FEWEST_CHANGES, LEAST_ADDED * len(spans)) and removed < max(
        FEWEST_CHANGES, LEAST_REMOVED * len(spans)
    ):
        return []
    if cost > MOST_COST * as_written or known < LEAST_KNOWN * len(letters):
        return []
    offsets = [offset for span in spans for offset in range(*span)]
    return [(offsets[start], offsets[end - 1] + 1) for start, end in pairwise(cuts)]


def _cheapest(
    letters: str, start: int, end: int, written: set[int], costs: dict[str, float]
) -> tuple[float, list[int]]:
    """The cost, and where each word ends, by the Viterbi algorithm. `written` is where they ended as written."""
    best, came_from = {start: 0.0}, {}
    unknown_cost, unknown_from = inf, start  # of the best reading so far that is within an unknown word
    for at in range(start, end + 1):
        if unknown_cost < best.get(at, inf):
            best[at], came_from[at] = unknown_cost, unknown_from
        cost = best[at] + CHANGE * (at not in written)
        if cost + UNKNOWN_WORD < unknown_cost or at in written:
            unknown_cost, unknown_from = cost + UNKNOWN_WORD, at
        unknown_cost += UNKNOWN_LETTER
        for after in range(at + 1, end + 1):
            if (price := costs.get(letters[at:after])) is None:
                break
            if cost + price < best.get(after, inf):
                best[after], came_from[after] = cost + price, at
            if after in written:
                cost += CHANGE
    cuts = [end]
    while came_from[cuts[-1]] != start:
        cuts.append(came_from[cuts[-1]])
    return best[end], cuts[::-1]
