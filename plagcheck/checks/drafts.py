"""A student's own sources are their drafts or earlier work, and a final is expected to have grown from its draft."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from plagcheck.checks import versions
from plagcheck.checks.results import COMPARED, Work
from plagcheck.checks.versions import labelled
from plagcheck.matching.phrases import phrase_hashes
from plagcheck.messages import Message, percent
from plagcheck.text.words import split_words

DRAFT, EARLIER = "draft", "earlier work"  # values of `Work.relation`
GREW_FROM, ALMOST_NOTHING = 0.2, 0.05  # of the shorter text's phrases; two essays on one task share about 0.01
FEWEST_WORDS = 100  # a shorter draft is a plan, of which nothing need remain

_NUMBERED = re.compile(r" \(\d+\)$")
_SAYS_DRAFT = re.compile("draft|entwurf|brouillon|borrador|rascunho|bozza|utkast|черновик|草稿|初稿", re.IGNORECASE)


def own_sources(works: Mapping[str, Work]) -> dict[str, list[str]]:
    """For each submission that has any, the keys of the sources by one of its authors."""
    by_author = defaultdict(set)
    for key, work in works.items():
        for author in work.authors if work.is_source and work.status == COMPARED and not work.found_among else ():
            by_author[author].add(key)
    own = {key: {s for a in work.authors for s in by_author[a]} for key, work in works.items() if not work.is_source}
    return {key: sorted(sources) for key, sources in own.items() if sources}


def with_history(work: Work, sources: Sequence[Work]) -> Work:
    """The work with its author's sources as earlier versions."""
    earlier = [replace(each.history[-1], kind=versions.DRAFT, text=each.text) for each in sources if each.history]
    return replace(work, history=[*earlier, *work.history])


def with_drafts(works: Mapping[str, Work]) -> dict[str, Work]:
    """Students' own sources get their relation, and a final that has next to nothing of its drafts a notice."""
    own = own_sources(works)
    attempts = {key: [v.text for v in work.history if v.kind == versions.ATTEMPT] for key, work in works.items()}
    finals = [key for key, work in works.items() if (key in own or attempts[key]) and work.status == COMPARED]
    kept = {
        key: _kept(works[key].text, [*(works[source].text for source in own.get(key, ())), *attempts[key]])
        for key in finals
        if not works[key].is_source
    }
    drafts = _drafts(works, {s: share for key in kept for s, share in zip(own.get(key, ()), kept[key], strict=False)})

    result = dict(works)
    for key, sources in own.items():
        result[key] = with_history(works[key], [works[source] for source in sources])
    taken = {work.name for work in works.values()}
    for key in sorted({source for sources in own.values() for source in sources}):
        relation = DRAFT if key in drafts else EARLIER
        name = labelled(_NUMBERED.sub("", works[key].name), relation)  # the label tells it from its namesake
        name = labelled(works[key].name, relation) if name in taken else name
        taken.add(name)
        result[key] = replace(works[key], name=name, relation=relation)
    for key, shares in kept.items():
        is_draft = [*(source in drafts for source in own.get(key, ())), *(True for _ in attempts[key])]
        known = [share for share, counts in zip(shares, is_draft, strict=True) if counts and share is not None]
        if known and max(known) < ALMOST_NOTHING:
            code = "drafts.unlike_draft" if drafts.intersection(own.get(key, ())) else "drafts.unlike_attempt"
            result[key] = replace(result[key], notices=[*works[key].notices, Message(code, share=percent(max(known)))])
    return result


def _kept(final: str, earlier: Sequence[str]) -> list[float | None]:
    """For each earlier text, the share of its phrases, or of the final's if fewer, that both have."""
    words = split_words([final, *earlier], stem=False)
    hashes = phrase_hashes(words)
    last, *others = (np.unique(hashes[words.of(text)]) for text in range(len(words.texts)))
    sizes = [min(len(last), len(other)) for other in others]
    return [
        len(np.intersect1d(last, other, assume_unique=True)) / size if size >= FEWEST_WORDS else None
        for other, size in zip(others, sizes, strict=True)
    ]


def _drafts(works: Mapping[str, Work], kept: Mapping[str, float | None]) -> set[str]:
    """The sources that are drafts, given the share of each that its final has `kept`.

    One is a draft if its name says so, if its final grew from it, or if that is true of most that it was filed with.
    """
    grew = {key for key, share in kept.items() if share and share >= GREW_FROM}
    batches = defaultdict(list)
    for key in kept:
        batches[works[key].filed_under].append(key in grew)
    of_drafts = {batch for batch, each in batches.items() if fmean(each) > 0.5}
    return grew | {
        key
        for key in kept
        if works[key].filed_under in of_drafts
        or _SAYS_DRAFT.search(" ".join([works[key].filed_under, *(file.name for file in works[key].files)]))
    }
