"""Embeddings are made once for a text and kept, so a late hand-in costs only its own."""

from collections.abc import Sequence
from functools import partial

from django.db.models import QuerySet

from plagcheck.checks import assembly
from plagcheck.checks.deadlines import in_time
from plagcheck.matching import paraphrase
from plagcheck.matching.settings import Settings
from plagcheck.sections import PROSE, Content
from plagcheck.stopping import Progress
from webapp.courses.models import Submission
from webapp.scans.models import KeptEmbedding
from webapp.scans.models.report import fingerprint
from webapp.scans.pipeline import inputs
from webapp.scans.works import load_works, submissions_for

BATCH_CHARACTERS = 60_000  # a second or two of work, which is how long another class may have to wait


def _of(given: inputs.Inputs) -> QuerySet[KeptEmbedding]:
    submissions = submissions_for(given.assignment)
    return KeptEmbedding.objects.filter(submission__in=submissions, model=paraphrase.model_id())


def batches(given: inputs.Inputs, language: str) -> list[list[int]]:
    """The submissions that have no embedding of their present text."""
    if not paraphrase.knows(language):
        return []
    have = set(_of(given).values_list("submission_id", "fingerprint"))
    found: list[list[int]] = []
    room = 0
    for name, work in given.readable.items():
        if (int(name), given.fingerprints[name]) not in have:
            if room <= 0:
                found.append([])
                room = BATCH_CHARACTERS
            found[-1].append(int(name))
            room -= len(work.text)
    return found


def load_model() -> bool:
    """In this process, which keeps it, before a stage's child process needs it. Gives whether there is one."""
    try:
        paraphrase.load_model()
    except paraphrase.ModelUnavailable:
        return False
    return True


def _embed(given: assembly.Inputs, progress: Progress) -> list[paraphrase.Embedding]:
    texts = [Content.of(work).text_of(PROSE) for work in given.works.values()]
    return paraphrase.embed(texts, partial(progress, ""))


def make(assignment_id: int, ids: Sequence[int]) -> list[KeptEmbedding] | None:
    """None when the model cannot be had."""
    works = load_works(assignment_id, Submission.objects.filter(pk__in=ids))
    if not load_model():
        return None
    made = in_time(_embed, assembly.Inputs(works, [], Settings()), lambda *_: None)
    return [
        KeptEmbedding(
            submission_id=int(key), model=each.model, fingerprint=fingerprint(work.text), data=each.to_bytes()
        )
        for (key, work), each in zip(works.items(), made, strict=True)
    ]


def store(made: Sequence[KeptEmbedding]) -> None:
    remaining = set(Submission.objects.filter(pk__in=[row.pk for row in made]).values_list("pk", flat=True))
    KeptEmbedding.objects.bulk_create(
        [row for row in made if row.pk in remaining],
        update_conflicts=True,
        unique_fields=["submission"],
        update_fields=["model", "fingerprint", "data"],
    )


def kept(given: inputs.Inputs) -> dict[str, paraphrase.Embedding]:
    found = {}
    for pk, made_of, data in _of(given).values_list("submission_id", "fingerprint", "data").iterator():
        if given.fingerprints.get(str(pk)) == made_of:
            found[str(pk)] = paraphrase.Embedding.from_bytes(bytes(data))
    return found
