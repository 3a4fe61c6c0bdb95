"""Runs a check on what the command line was given."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from plagcheck import __version__
from plagcheck.cli.arguments import SET_ASIDE
from plagcheck.cli.entries import entries, sort_out, take_in
from plagcheck.cli.loading import Loaded, load
from plagcheck.cli.output import Failure
from plagcheck.intake.names import is_only_a_label, is_same_roll, looks_personal
from plagcheck.intake.results import Choices, Intake, Person
from plagcheck.intake.unpacking import Progress
from plagcheck.matching.results import TextSummary
from plagcheck.matching.settings import Settings
from plagcheck.reading import EvidenceIndex
from plagcheck.reports.check import COMPARED, TOO_SHORT, Check, Finding, Work, count, distinct_names

MOST_NAMED = 10  # files left out for one reason; a class's working copies would bury the report


def run_check(arguments: Namespace, workspace: Path, progress: Progress) -> tuple[Check, Intake, Callable[[], bytes]]:
    """The check, how the files were understood, and what `open_pair` needs. Works are keyed by their names."""
    settings = _settings(arguments)
    # A template or a source may lie in the class's folder, and so may the last report.
    last_report = [arguments.output] if arguments.output else []
    class_entries = entries(arguments.paths, without=[*arguments.template, *arguments.source, *last_report])
    source_entries = entries(arguments.source, without=[*(entry.path for entry in class_entries), *last_report])
    template_entries = entries(arguments.template, without=last_report)

    templates = load(sort_out(template_entries, Choices(grouping="files"), workspace, progress), progress)
    if templates and not any(template.work.text for template in templates):
        raise Failure(f"The template {templates[0].work.name} could not be read. {templates[0].work.reason}")
    intake = take_in(class_entries, arguments, workspace, progress)
    if intake.left_out and not intake.submissions:
        raise Failure(f"{intake.left_out[0].origin}: {intake.left_out[0].refusal}")
    students = load(intake, progress, arguments.all_attempts)
    sources = load(sort_out(source_entries, Choices(), workspace, progress), progress)
    names = distinct_names([each.work.name for each in students + sources])
    everybody = dict(zip(names, students + sources, strict=True))
    class_names = set(names[: len(students)])
    texts = {name: each.work.text for name, each in everybody.items() if each.work.text}

    from plagcheck.matching.compare import compare

    report = compare(
        {name: text for name, text in texts.items() if name in class_names},
        templates=[template.work.text for template in templates if template.work.text],
        sources={name: text for name, text in texts.items() if name not in class_names},
        authors={name: keys for name, keys in _authors(everybody, class_names).items() if name in texts},
        paraphrase=not arguments.no_paraphrase,
        settings=settings,
        progress=progress,
    )
    files = EvidenceIndex(
        {name: everybody[name].facts for name in texts}, [facts for template in templates for facts in template.facts]
    )
    check = Check(
        title=_title(arguments),
        checked_at=datetime.now().astimezone(),
        version=__version__,
        works={
            name: _summarised(replace(each.work, name=name, is_source=name not in class_names), report.texts.get(name))
            for name, each in everybody.items()
        },
        findings=[Finding(pair, files.between(pair.a, pair.b) if pair.flagged else ()) for pair in report.pairs],
        groups=report.groups,
        settings=settings,
        language=report.language,
        paraphrase_checked=report.paraphrase_checked,
        notices=[*report.notices, *_unused(intake, templates, sources, arguments.hide_names)],
        templates=sum(bool(each.work.text) for each in templates),
        sources=sum(bool(each.work.text) for each in sources),
    )
    return check, intake, report.context


def _title(arguments: Namespace) -> str:
    """The first path may be called after a student."""
    is_safe = len(arguments.paths) == 1 and not (arguments.hide_names or arguments.copy_for)
    return str(arguments.title or (arguments.paths[0].resolve().stem if is_safe else "Assignment"))


def _settings(arguments: Namespace) -> Settings:
    figures = ("score_threshold", "cosine_threshold", "shortest_passage", "weighting")
    values = {name: getattr(arguments, name) for name in figures}
    values |= {f"set_aside_{kind}": kind not in arguments.count for kind in SET_ASIDE}
    try:
        return Settings(**values)
    except ValueError as error:
        raise Failure(str(error)) from None


def _authors(everybody: dict[str, Loaded], class_names: set[str]) -> dict[str, set[str]]:
    """Own earlier work is known by an email or LMS id, else by a person's name that is unique on both sides."""
    people = [(name in class_names, person) for name, each in everybody.items() for person in each.people]
    bearers = Counter((in_class, person.name.casefold()) for in_class, person in people)
    told_apart = Counter((p.name.casefold(), kind) for _, p in people for kind in ("email", "user_id") if vars(p)[kind])
    recurring = sum(bearers[False, name] > 0 for in_class, name in bearers if in_class)
    same_roll = is_same_roll(recurring, len(class_names), len(everybody) - len(class_names))
    real = {p.name.casefold() for each in everybody.values() if not is_only_a_label(each.owner) for p in each.people}

    def keys(person: Person) -> set[str]:
        name = person.name.casefold()
        is_unique = bearers[True, name] == bearers[False, name] == 1 and (name in real or same_roll)
        by_name = (
            is_unique
            and looks_personal(person.name)
            and told_apart[name, "email"] < 2
            and told_apart[name, "user_id"] < 2
        )
        return {person.email, person.user_id, name if by_name else ""} - {""}

    authors = {name: {key for person in each.people for key in keys(person)} for name, each in everybody.items()}
    return {name: found for name, found in authors.items() if found}


def _summarised(work: Work, summary: TextSummary | None) -> Work:
    if summary is None:
        return work
    return replace(
        work,
        status=summary.status,
        reason="" if summary.status == COMPARED else TOO_SHORT,
        words=summary.words,
        notices=[*work.notices, *summary.notices],
        set_aside=summary.set_aside,
    )


def _unused(intake: Intake, templates: list[Loaded], sources: list[Loaded], hide_names: bool) -> Iterator[str]:
    """Files that played no part, and that are nobody's in the class."""
    unused: dict[str, list[str]] = {}
    for file in intake.left_out:
        unused.setdefault(file.refusal, []).append(file.origin)
    for each in templates + sources:
        if not each.work.text:
            unused.setdefault(each.work.reason, []).append(each.work.name)
    for reason, names in unused.items():
        listed = count(len(names), "file") if hide_names or len(names) > MOST_NAMED else ", ".join(names)
        yield f"Left out: {listed}. {reason}"
    if not intake.submissions:
        yield "No work was found to compare."
