"""The jobs of a check, in order. Each works outside any transaction, then stores what it made in one."""

from functools import cache, partial
from importlib import import_module

from plagcheck.checks import assembly, resuming
from plagcheck.checks.fetching import report_in_time
from plagcheck.matching.compare import compare
from plagcheck.matching.meaning import languages_to_read
from plagcheck.matching.results import Report
from plagcheck.stopping import Progress
from webapp.courses.settling import settle
from webapp.courses.unpacking import unpack_received
from webapp.jobs.models import Job
from webapp.scans import hooks
from webapp.scans.models import Scan, ScanData
from webapp.scans.pipeline import documents, embeddings, inputs, overdue, publishing, rows, state
from webapp.scans.pipeline.state import Stage

EMBEDDING_PLACE = 20  # so that everybody's wording report comes before anybody's paraphrase


def unpack(job: Job) -> None:
    state.show(job, stage=Stage.UNPACKING)
    assignment = state.scan_of(job).assignment
    unpack_received(assignment)
    overdue.try_again(assignment)
    with state.finishing(job, then=_start_reading):
        pass


def _start_reading(scan: Scan) -> None:
    if batches := documents.batches(documents.unread(scan.assignment)):
        state.enter(scan, Stage.READING, batches)
    else:
        _start_comparing(scan)


def read(job: Job) -> None:
    outcomes = documents.read(job.items)
    with state.finishing(job, then=_start_comparing) as scan:
        documents.store(outcomes)
        state.count_done(scan, len(outcomes))
        rest = documents.unread(scan.assignment).filter(pk__in=set(job.items) - set(outcomes))
        if not scan.outdated:
            state.add_jobs(scan, Stage.READING, documents.batches(rest), job.place + 1)


def _start_comparing(scan: Scan) -> None:
    settle(scan.assignment)
    state.enter(scan, Stage.COMPARING)


@cache
def _warm_up() -> None:
    """What the engine loads on first use is loaded here, once, and not again in each stage's child process."""
    for library in ("scipy.ndimage", "scipy.optimize", "scipy.sparse.csgraph", "scipy.special"):
        import_module(library)
    compare(
        dict.fromkeys("ab", "The \N{CYRILLIC SMALL LETTER ES}afé is by the river. " * 20), paraphrase=False
    ).context()


@overdue.handled
def compare_wording(job: Job) -> None:
    scan = state.scan_of(job)
    given = inputs.load(scan.assignment)
    if hooks.search_archive(given):
        given = inputs.load(scan.assignment)
    _warm_up()
    report = report_in_time(assembly.compare_wording, given, state.progress_of(job), terms=True)
    data = rows.data_of(report)
    more = scan.assignment.paraphrase and given.can_pair(report)
    if more:
        data.wording = resuming.dump_wording(given, report) | {"languages": languages_to_read(report, given.readable)}
        report = publishing.with_earlier_paraphrase(report, given)
    prepared = rows.prepare(report, given)
    with state.finishing(job, then=partial(_start_embedding, given, data) if more else state.end) as scan:
        publishing.publish(scan, prepared, data)


def _start_embedding(given: inputs.Inputs, data: ScanData, scan: Scan) -> None:
    if batches := embeddings.batches(given, data.wording["languages"]):
        state.enter(scan, Stage.EMBEDDING, batches, EMBEDDING_PLACE)
    else:
        _start_rewording(scan)


@overdue.handled
def embed(job: Job) -> None:
    scan = state.scan_of(job)
    languages = ScanData.objects.filter(scan=scan).values_list("wording__languages", flat=True).first()
    made = embeddings.make(scan.assignment_id, job.items, languages or {})
    with state.finishing(job, then=_start_rewording) as scan:
        if made is None:  # there is no model, which the report will say
            scan.jobs.filter(leased_until=None).delete()
        else:
            embeddings.store(made)
            state.count_done(scan, len(job.items))


def _start_rewording(scan: Scan) -> None:
    state.enter(scan, Stage.REWORDING, place=EMBEDDING_PLACE)


@overdue.handled
def compare_meaning(job: Job) -> None:
    scan = state.scan_of(job)
    given = inputs.load(scan.assignment)
    data = ScanData.objects.filter(scan=scan).defer("terms").first()
    wording = data and resuming.load_wording(given, data.wording, bytes(data.context), lambda: bytes(data.terms))
    if not (data and wording):  # the work has changed since, or another version compared it
        with state.finishing(job, then=_start_comparing):
            return
    kept, languages = embeddings.kept(given), data.wording["languages"]
    if kept and given.handed_out:  # templates are embedded in this stage
        embeddings.load_model()

    def add_paraphrase(part: inputs.Inputs, progress: Progress) -> Report:
        """For a part of the class too, should the stage run out of time."""
        if part is not given:
            return assembly.compare_meaning(part, assembly.compare_wording(part, progress), progress, kept)
        return embeddings.without_kept(assembly.compare_meaning(given, wording, progress, kept, languages), kept)

    report = report_in_time(add_paraphrase, given, state.progress_of(job))
    prepared = rows.prepare(report, given)
    with state.finishing(job, then=state.end) as scan:
        publishing.amend(scan, prepared)
        embeddings.store(embeddings.rows_of(report, given))
