"""Add the paraphrase stage's findings to a report on wording, which may have been saved in between."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching import paraphrase
from plagcheck.matching.aside import spans_aside
from plagcheck.matching.context import Context
from plagcheck.matching.exercises.saved import has_essays, short_answers
from plagcheck.matching.groups import find_groups, pairs_within
from plagcheck.matching.kinds import listed_from
from plagcheck.matching.listing import histogram, listed
from plagcheck.matching.origins import REFERENCE, Origins
from plagcheck.matching.pairing import Authors, Pairing, unpack
from plagcheck.matching.paraphrase.embedding import Shelf
from plagcheck.matching.paraphrase.finder import NEAR_MISS
from plagcheck.matching.paraphrase.stage import Outcome
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.results import Pair, Report
from plagcheck.matching.retelling import discounted
from plagcheck.messages import Message
from plagcheck.sections import PROSE, Content, Given
from plagcheck.stopping import Progress
from plagcheck.text.text_language import language_of

Names = tuple[str, str]


def languages_to_read(report: Report, texts: Mapping[str, Given]) -> dict[str, str]:
    """The language of each text that is read for meaning, by its name. There are none if no two could be a pair."""
    return _languages(Context.from_bytes(report.context()), texts, report.language)


def _languages(context: Context, texts: Mapping[str, Given], usual: str) -> dict[str, str]:
    read = _readable(context)
    if not read[: context.class_size].any() or read.sum() < 2:
        return {}
    names = compress(context.names, read)
    return {name: language_of(Content.of(texts[name]).text_of(PROSE), usual) for name in names}


def _readable(context: Context) -> Array:
    return context.kinds[PROSE]["compared"] & has_essays(context)


def add_paraphrase(
    report: Report,
    texts: Mapping[str, Given],
    *,
    templates: Sequence[Given] = (),
    authors: Authors | None = None,
    embeddings: Mapping[Any, paraphrase.Embedding] | None = None,
    languages: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Report:
    """The report with the pairs that say the same things, or with a notice of why that was not checked.

    `texts` has the class and the sources. Of the report, only the pairs and the context are read, and a pair that does
    not change is the same object afterwards. `embeddings` are those kept from before, under any keys, and `languages`
    are what `languages_to_read` gave, if it was asked already.
    """
    context = Context.from_bytes(report.context())
    if not (languages := languages or _languages(context, texts, report.language)):
        return replace(report, paraphrase_checked=True)
    prose = context.kinds[PROSE]
    pairing = Pairing.of(context.names, context.class_size, _readable(context), authors or {})
    shelf = Shelf((embeddings or {}).values())
    outcome, compared_names = _run(report, context, pairing, texts, languages, templates, shelf, progress)
    report = replace(report, paraphrase_checked=outcome.checked, notices=[*report.notices, *outcome.notices])
    if not outcome.checked:
        return report

    found = {(compared_names[each.a], compared_names[each.b]): each for each in outcome.found}
    origins = Origins.restore(prose, range(len(context.names)))
    pairs = {(pair.a, pair.b): pair for pair in report.pairs}
    flagged = {names for names, pair in pairs.items() if pair.flagged}
    apart = {names: pair for names, pair in pairs.items() if pair.apart}  # what explains the wording explains this too
    pairs |= _opened(context, texts, [names for names in found if names not in flagged])
    found = discounted(found, pairs, origins, context)
    pairs |= {names: _reworded(pairs[names], each, context.settings.score_threshold) for names, each in found.items()}
    pairs |= {(a, b): _as_reference(pairs[a, b]) for a, b in found if origins.references[context.numbers[b]]}
    within = _within_new_groups(context, pairing, pairs, flagged)
    pairs |= _opened(context, texts, [names for names in within if names not in found and names not in flagged])

    final = listed(list((pairs | apart).values()), context.numbers, listed_from(context.kinds))
    compared = np.logical_or.reduce([saved["compared"] for saved in context.kinds.values()])[: context.class_size]
    return replace(
        report,
        pairs=final,
        embeddings={(compared_names[text], model): each for (text, model), each in shelf.used.items()},
        histogram=histogram(final, [context.names[text] for text in np.flatnonzero(compared)]),
    )


def _run(
    report: Report,
    context: Context,
    pairing: Pairing,
    texts: Mapping[str, Given],
    languages: Mapping[str, str],
    templates: Sequence[Given],
    shelf: Shelf,
    progress: Progress | None,
) -> tuple[Outcome, list[str]]:
    """What the stage finds among the texts that can be compared, and their names."""
    prose, at = context.kinds[PROSE], np.flatnonzero(pairing.compared)  # `at` has each one's number in the context
    names = [context.names[text] for text in at]
    contents, numbers = [Content.of(texts[name]) for name in names], {name: n for n, name in enumerate(names)}
    aside, short = spans_aside(prose["set_aside"], len(context.names)), short_answers(context)
    stage = paraphrase.Stage(
        contents,
        [languages[name] for name in names],
        [[(span.start, span.end) for span in aside[text]] + short[text] for text in at],
        int(np.searchsorted(at, context.class_size)),
        lambda a, b: pairing.allows(at[a], at[b]),
        [(numbers[p.a], numbers[p.b]) for p in report.pairs if p.flagged and p.a in numbers and p.b in numbers],
        [Content.of(each).text_of(PROSE) for each in templates] if context.settings.set_aside_templates else [],
        shelf,
    )
    return stage.run(progress and partial(progress, Message("matching.embedding"))), names


def _opened(context: Context, texts: Mapping[str, Given], pairs: list[Names]) -> dict[Names, Pair]:
    return dict(zip(pairs, open_pairs(context, texts, pairs), strict=True))


def _reworded(pair: Pair, rewording: paraphrase.Rewording, threshold: float) -> Pair:
    """Rewording is the weaker evidence, so its score rises half as fast beyond 0.5."""
    shown = _by_itself(pair, rewording)
    if not shown and not pair.passages:  # there would be nothing to see
        return pair
    score = max(pair.score, round(min(rewording.score, 0.25 + rewording.score / 2), 6))
    evidence = pair.evidence
    if shown:
        reasons = [shown.reason, *pair.reasons] if pair.score < 0.5 else [*pair.reasons, shown.reason]
        passages = sorted(pair.passages + shown.passages, key=lambda passage: passage.a_start)
        evidence = replace(evidence, reasons=reasons, passages=passages)
    flagged = pair.flagged or score >= threshold
    return replace(pair, flagged=flagged, score=score, explain=lambda: evidence, reworded=rewording.score)


def _by_itself(pair: Pair, rewording: paraphrase.Rewording) -> paraphrase.Rewording | None:
    """What may be shown as paraphrase: beside shared wording, only what would have been found without it."""
    if rewording.score < min(0.5, pair.score):
        return None
    if not pair.passages:
        return rewording if rewording.stands_out else None
    rest = rewording.beyond(pair.passages)
    return rest if rest and rest.stands_out and rest.score >= (0.5 if pair.flagged else NEAR_MISS) else None


def _as_reference(pair: Pair) -> Pair:
    return pair.set_apart(REFERENCE) if pair.flagged else pair


def _within_new_groups(
    context: Context, pairing: Pairing, pairs: Mapping[Names, Pair], flagged_before: set[Names]
) -> list[Names]:
    """Every pair within each group that has a new flag, and is small enough to list them all."""
    flagged = [names for names, pair in pairs.items() if pair.flagged]
    joined = {name for names in flagged if names not in flagged_before for name in names}
    groups = ([context.numbers[name] for name in group] for group in find_groups(flagged) if joined.intersection(group))
    a, b = unpack(pairs_within(groups))
    return [(context.names[a], context.names[b]) for a, b in np.stack([a, b], axis=1)[pairing.allows(a, b)].tolist()]
