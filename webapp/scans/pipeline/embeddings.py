"""Embeddings are made once for a text and a model, and kept, so a late hand-in costs only its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from django.db.models import QuerySet

from plagcheck.checks import assembly
from plagcheck.checks.deadlines import in_time
from plagcheck.matching import paraphrase
from plagcheck.matching.paraphrase.choices import second_model
from plagcheck.matching.results import Report
from plagcheck.matching.settings import Settings
from plagcheck.sections import PROSE, Content
from plagcheck.stopping import Progress
from webapp.courses.models import Submission
from webapp.scans.models import KeptEmbedding
from webapp.scans.models.report import fingerprint
from webapp.scans.pipeline import inputs
from webapp.scans.works import load_works, submissions_for

BATCH_CHARACTERS = 60_000  # a second or two of work, which is how long another class may have to wait

Languages = Mapping[str, str]  # of each work that is read for meaning, by its key


def _wanted(languages: Languages) -> dict[paraphrase.Choice, set[str]]:
    """The keys of the works that each model must read."""
    keys = list(languages)
    return {model: {keys[n] for n in own} for model, own in paraphrase.readers(list(languages.values())).items()}


def _missing(model: paraphrase.Choice, among: QuerySet[Submission], fingerprints: Mapping[str, str]) -> set[str]:
    """The keys of the fingerprints of which the model has made no embedding."""
    rows = KeptEmbedding.objects.filter(submission__in=among, model=model.id).values_list("submission", "fingerprint")
    return {key for key, _ in fingerprints.items() - {(str(pk), made_of) for pk, made_of in rows}}


def batches(given: inputs.Inputs, languages: Languages) -> list[list[int]]:
    """The submissions that lack an embedding of their present text."""
    missing: set[str] = set()
    for model, keys in _wanted(languages).items():
        missing |= keys & _missing(model, submissions_for(given.assignment), given.fingerprints)
    found: list[list[int]] = []
    room = 0
    for pk in sorted(map(int, missing)):
        if room <= 0:
            found.append([])
            room = BATCH_CHARACTERS
        found[-1].append(pk)
        room -= len(given.readable[str(pk)].text)
    return found


def load_model(model: paraphrase.Choice | None = None) -> bool:
    """Load it in the worker, so that each stage's child process inherits it. Gives whether there is one."""
    try:
        paraphrase.load_model(model)
    except paraphrase.ModelUnavailable:
        return False
    return True


def _embed(model: paraphrase.Choice, given: assembly.Inputs, progress: Progress) -> list[paraphrase.Embedding]:
    texts = [Content.of(work).text_of(PROSE) for work in given.works.values()]
    return paraphrase.embed(texts, partial(progress, ""), model)


def make(assignment_id: int, ids: Sequence[int], languages: Languages) -> list[KeptEmbedding] | None:
    """None when no model can be had."""
    models = {model: keys for model, keys in _wanted(languages).items() if load_model(model)}
    submissions = Submission.objects.filter(pk__in=ids)
    works = load_works(assignment_id, submissions)
    fingerprints = {key: fingerprint(work.text) for key, work in works.items()}
    made: list[KeptEmbedding] = []
    for model, keys in models.items():
        own = {key: works[key] for key in keys & _missing(model, submissions, fingerprints)}
        embedded = in_time(partial(_embed, model), assembly.Inputs(own, [], Settings()), lambda *_: None)
        made += (_row(key, fingerprints[key], each) for key, each in zip(own, embedded, strict=True))
    return made if models else None


def store(made: Sequence[KeptEmbedding]) -> None:
    """What was kept of an earlier text, or by a model that is no longer set, goes."""
    remaining = set(Submission.objects.filter(pk__in=[row.submission_id for row in made]).values_list("pk", flat=True))
    made = [row for row in made if row.submission_id in remaining]
    current = KeptEmbedding.objects.filter(submission__in=remaining, model__in=_model_ids())
    current = current.filter(fingerprint__in=[row.fingerprint for row in made])
    KeptEmbedding.objects.filter(submission__in=remaining).exclude(pk__in=current).delete()
    KeptEmbedding.objects.bulk_create(
        made, update_conflicts=True, unique_fields=["submission", "model"], update_fields=["fingerprint", "data"]
    )


def _model_ids() -> list[str]:
    return [model.id for model in (paraphrase.main_model(), paraphrase.multilingual_model(), second_model()) if model]


def without_kept(report: Report, kept: Mapping[str, paraphrase.Embedding]) -> Report:
    """With only the embeddings that the last stage had to make, which are those of its second opinions."""
    old = set(kept.values())
    return replace(report, embeddings={key: each for key, each in report.embeddings.items() if each not in old})


def rows_of(report: Report, given: inputs.Inputs) -> list[KeptEmbedding]:
    return [_row(key, given.fingerprints[key], each) for (key, _), each in report.embeddings.items()]


def _row(key: str, made_of: str, embedding: paraphrase.Embedding) -> KeptEmbedding:
    return KeptEmbedding(submission_id=int(key), model=embedding.model, fingerprint=made_of, data=embedding.to_bytes())


def kept(given: inputs.Inputs) -> dict[str, paraphrase.Embedding]:
    """The engine knows each by its model and text, and passes over any that no longer fit."""
    rows = KeptEmbedding.objects.filter(submission__in=submissions_for(given.assignment), model__in=_model_ids())
    stored = rows.values_list("pk", "data").iterator()
    return {str(pk): paraphrase.Embedding.from_bytes(bytes(data)) for pk, data in stored}
