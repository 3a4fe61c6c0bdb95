"""The whole comparison, from texts to a report."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from plagcheck.matching.chance import tenfolds
from plagcheck.matching.context import Context
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.exercises.joining import with_exercises
from plagcheck.matching.kinds import METHODS, kinds_in, listed_from
from plagcheck.matching.listing import histogram, listed
from plagcheck.matching.merging import Findings, merge_pairs, merge_summary
from plagcheck.matching.methods import Comparison
from plagcheck.matching.origins import Origins
from plagcheck.matching.pairing import Authors
from plagcheck.matching.prose import compare_wording
from plagcheck.matching.results import Report
from plagcheck.matching.settings import Settings
from plagcheck.matching.survey import survey
from plagcheck.matching.terms import TermIndex
from plagcheck.messages import Message
from plagcheck.reading.links import is_only_links
from plagcheck.sections import PROSE, Content, Given
from plagcheck.stopping import Progress

if TYPE_CHECKING:
    from plagcheck.matching.paraphrase import Embedding


def compare(
    texts: Mapping[str, Given],
    *,
    templates: Sequence[Given] = (),
    sources: Mapping[str, Given] | None = None,
    reference_answers: Mapping[str, Given] | None = None,
    authors: Authors | None = None,
    paraphrase: bool = True,
    settings: Settings = Settings(),  # noqa: B008 (frozen)
    embeddings: "Mapping[Any, Embedding] | None" = None,
    progress: Progress | None = None,
    order: Sequence[str] | None = None,
    found_among: Mapping[str, int] | None = None,
) -> Report:
    """Compare `texts` with each other and with `sources`. Each is a string of prose, a document, or a list of those.

    `templates` is what was handed out, and is set aside. Texts that share an author in `authors` are never paired.
    `reference_answers`, such as a chatbot's to the task, are sources whose matches are set apart and not flagged.
    `embeddings` are an earlier report's, or from `embed`. `progress` is called with a stage, work done and work in all.
    `order` lists the names, if not their alphabetical order is to decide which text of a pair is `a`, and ties.
    `found_among` has, for a source that a search picked out, how many were searched: the score allows for that.
    """
    progress = progress or (lambda stage, done, total: None)
    everything = _in_order(texts, {**(sources or {}), **(reference_answers or {})}, order)
    references = np.array([name in (reference_answers or ()) for name in everything], bool)
    searched = tenfolds(list(everything), len(texts), found_among or {})
    handed_out = [Content.of(template) for template in ([templates] if isinstance(templates, str) else templates)]
    handed_out = handed_out if settings.set_aside_templates else []

    comparison = Comparison(everything, len(texts), handed_out, authors or {}, settings, set(reference_answers or ()))
    report = _compare_kinds(comparison, Origins.unknown(references, searched), progress)
    if not paraphrase:
        return report

    from plagcheck.matching.meaning import add_paraphrase

    return add_paraphrase(
        report, everything, templates=handed_out, authors=authors, embeddings=embeddings, progress=progress
    )


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Thousands of texts and pairs, none of them garbage, would have Python walk its objects again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def _compare_kinds(comparison: Comparison, origins: Origins, progress: Progress) -> Report:
    contents, class_size, templates = comparison.contents, comparison.class_size, comparison.templates
    kinds, corpora, findings = kinds_in(contents.values()), [], {}
    step = partial(progress, Message("matching.comparing"))
    for done, kind in enumerate(kinds):
        step(2 * done, 2 * len(kinds))
        corpus, phrases = survey(kind, contents, class_size, templates, comparison.settings)
        step(2 * done + 1, 2 * len(kinds))
        corpora.append(corpus)
        findings[kind.name] = compare_wording(corpus, phrases, comparison.authors, origins)
    findings |= with_exercises(comparison, corpora[0], findings[PROSE])
    comparison = replace(comparison, tenfolds=origins.tenfolds)
    findings |= {name: found for name, method in METHODS.items() if (found := method.compare(comparison))}
    step(2 * len(kinds), 2 * len(kinds))
    report = _report(corpora[0], findings)
    if links := sum(is_only_links(each.text) for each in (*templates, *list(contents.values())[class_size:])):
        report.notices.append(Message("reading.links", count=links))
    return report


@_without_collecting()
def _in_order(
    texts: Mapping[str, Given], sources: Mapping[str, Given], order: Sequence[str] | None
) -> dict[str, Content]:
    """The class and then the sources, each by name, so that the order given changes nothing."""
    if both := texts.keys() & sources.keys():
        raise ValueError(f"{min(both)!r} names both a text and a source. Rename one of them.")
    everything = {}
    place = {name: number for number, name in enumerate(order or sorted([*texts, *sources]))}
    for part in (texts, sources):
        for name in sorted(part, key=place.__getitem__):
            try:
                everything[name] = Content.of(part[name])
            except AttributeError:
                given = type(part[name]).__name__
                raise TypeError(f"The text of {name!r} is {given}, not str. For a file, use read(path).") from None
    return everything


def _report(prose: Corpus, by_kind: Mapping[str, Findings]) -> Report:
    names, class_size, findings = list(prose.names), prose.class_size, list(by_kind.values())
    pairs = findings[0].pairs
    if len(findings) > 1:
        pairs = listed(merge_pairs(findings), {name: number for number, name in enumerate(names)}, listed_from(by_kind))
    summaries = {name: merge_summary([found.texts[name] for found in findings]) for name in names}

    def context() -> bytes:
        saved = {kind: found.saved() for kind, found in by_kind.items()}
        return Context(names, class_size, prose.settings, saved).to_bytes()

    return Report(
        pairs=pairs,
        texts=summaries,
        common_text=[common for found in findings for common in found.common_text],
        histogram=histogram(pairs, [name for name in names[:class_size] if summaries[name].status == "compared"]),
        language=prose.words.language,
        settings=prose.settings,
        paraphrase_checked=False,
        notices=[],
        context=context,
        term_index=partial(TermIndex.of, names[:class_size], prose.words),
        alike_groups=list(findings[0].alike),
        task=findings[0].task,
        sources=frozenset(names[class_size:]),
    )
