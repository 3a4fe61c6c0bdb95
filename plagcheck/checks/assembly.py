"""One check: compare the wording, add paraphrase if that is wanted, and put the result together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from plagcheck import __version__
from plagcheck.checks.doubts import with_doubts_apart
from plagcheck.checks.drafts import with_drafts
from plagcheck.checks.grouping import group_numbers
from plagcheck.checks.identity import Who
from plagcheck.checks.own_work import with_own_work_apart
from plagcheck.checks.results import COMPARED, Check, Finding, Work
from plagcheck.checks.teams import with_teams_apart
from plagcheck.matching.compare import compare
from plagcheck.matching.corpus import FEWEST_WORDS
from plagcheck.matching.results import Pair, Report, TextSummary
from plagcheck.matching.settings import Settings
from plagcheck.messages import Message
from plagcheck.reading import EvidenceIndex, FileEvidence
from plagcheck.stopping import Progress

if TYPE_CHECKING:
    from plagcheck.matching.paraphrase import Embedding


@dataclass(frozen=True)
class Inputs:
    works: Mapping[str, Work]  # the class and its sources, under any keys, with those that cannot be compared
    templates: Sequence[Work]
    settings: Settings
    whos: Mapping[str, Who] = field(default_factory=dict, kw_only=True)  # by the keys of `works`

    @cached_property
    def readable(self) -> dict[str, Work]:
        """What the engine sees. In order of name, so that the keys decide neither a pair's sides nor a tie."""
        by_name = sorted(self.works.items(), key=lambda item: (item[1].is_source, item[1].name))
        return {key: work for key, work in by_name if work.status == COMPARED}

    @property
    def handed_out(self) -> list[Work]:
        return [template for template in self.templates if template.status == COMPARED]

    @property
    def authors(self) -> dict[str, set[str]]:
        """Those who are never paired with their own work. What an archive gave is paired, and then set apart."""
        return {key: set(work.authors) for key, work in self.readable.items() if work.authors and not work.found_among}


def compare_wording(inputs: Inputs, progress: Progress) -> Report:
    report = compare(
        {key: work for key, work in inputs.readable.items() if not work.is_source},
        sources={key: work for key, work in inputs.readable.items() if work.is_source},
        reference_answers={key: work for key, work in inputs.readable.items() if work.is_reference},
        templates=inputs.handed_out,
        authors=inputs.authors,
        settings=inputs.settings,
        order=list(inputs.readable),
        found_among={key: work.found_among for key, work in inputs.readable.items() if work.found_among},
        paraphrase=False,
        progress=progress,
    )
    return with_own_work_apart(report, inputs.works, inputs.whos)


def compare_meaning(
    inputs: Inputs,
    wording: Report,
    progress: Progress,
    embeddings: "Mapping[str, Embedding] | None" = None,
    languages: Mapping[str, str] | None = None,
) -> Report:
    """Add paraphrase to the wording report of the same inputs. `add_paraphrase` says what may be kept from before."""
    from plagcheck.matching.meaning import add_paraphrase

    report = add_paraphrase(
        wording,
        inputs.readable,
        templates=inputs.handed_out,
        authors=inputs.authors,
        embeddings=embeddings,
        languages=languages,
        progress=progress,
    )
    return with_own_work_apart(report, inputs.works, inputs.whos)


def assemble(inputs: Inputs, report: Report, title: str = "") -> Check:
    report = with_doubts_apart(report, inputs.readable, inputs.whos)
    report = replace(report, pairs=with_teams_apart(report.pairs, inputs.readable, report.settings))
    files = EvidenceIndex(
        {key: work.facts for key, work in inputs.readable.items()},
        [facts for template in inputs.templates for facts in template.facts],
    )
    groups = group_numbers([pair for pair in report.pairs if pair.flagged and not inputs.works[pair.b].is_source])
    works = with_drafts({key: _summarised(work, report.texts.get(key)) for key, work in inputs.works.items()})
    return Check(
        title=title,
        checked_at=datetime.now().astimezone(),
        version=__version__,
        works=works,
        findings=[
            Finding(pair, _clues(pair, files, inputs.whos), group=groups.get((pair.a, pair.b))) for pair in report.pairs
        ],
        alike=report.alike_groups,
        task=report.task,
        settings=report.settings,
        language=report.language,
        paraphrase_checked=report.paraphrase_checked,
        notices=report.notices,
        templates=len(inputs.handed_out),
        sources=sum(work.is_source for work in inputs.readable.values()),
    )


def _clues(pair: Pair, files: EvidenceIndex[str], whos: Mapping[str, Who]) -> list[FileEvidence]:
    """Under blind marking they name nobody."""
    clues = files.between(pair.a, pair.b) if pair.flagged else []
    is_blind = any(whos[key].is_blind for key in (pair.a, pair.b) if key in whos)
    return [replace(clue, person="") for clue in clues] if is_blind else clues


def _summarised(work: Work, summary: TextSummary | None) -> Work:
    if summary is None:
        return work
    return replace(
        work,
        status=summary.status,
        reason="" if summary.status == COMPARED else _why_not_compared(summary),
        words=summary.words,
        notices=[*work.notices, *summary.notices],
        set_aside=summary.set_aside,
        from_readings=summary.from_readings,
    )


def _why_not_compared(summary: TextSummary) -> Message:
    if summary.words < FEWEST_WORDS:
        return Message("checks.too_short")
    return Message("checks.all_set_aside" if summary.set_aside else "checks.too_repetitive")
