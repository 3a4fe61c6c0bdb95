"""Settings for a site whose workers write down each sentence that they give to the sentence model."""

from celery import signals

from webapp.settings import *  # noqa: F403
from webapp.settings import DATA_DIR


@signals.worker_init.connect
def watch_the_model(**_):
    from plagcheck.matching.paraphrase.model import Model

    tokens = Model.tokens

    def noting(model, sentence):
        with (DATA_DIR / "embedded.txt").open("a", encoding="utf-8") as log:
            print(sentence, file=log)
        return tokens(model, sentence)

    Model.tokens = noting
