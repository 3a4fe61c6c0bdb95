"""What the workers do for a check. Loading this loads the engine, so the first check does not wait for it."""

import logging
import threading
from functools import partial

from celery import signals

from plagcheck.matching.paraphrase import ModelUnavailable, load_model
from webapp.jobs import registry
from webapp.scans.exports import printing
from webapp.scans.pipeline import stages
from webapp.scans.pipeline.state import Stage

logger = logging.getLogger(__name__)

registry.add_stage(Stage.UNPACKING, stages.unpack)
registry.add_stage(Stage.READING, stages.read)
registry.add_stage(Stage.COMPARING, stages.compare_wording)
registry.add_stage(Stage.EMBEDDING, stages.embed)
registry.add_stage(Stage.REWORDING, stages.compare_meaning)
for maker in printing.MAKERS:
    registry.add_periodic(maker, partial(printing.take_turn, maker), registry.MINUTE)


def _start_fetching_model(**_: object) -> None:
    threading.Thread(target=_fetch_model, daemon=True).start()


def _fetch_model() -> None:
    try:
        load_model()
    except ModelUnavailable as error:
        logger.warning("Paraphrase will not be checked for now. %s", error)


signals.worker_ready.connect(_start_fetching_model)
