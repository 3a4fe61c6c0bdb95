"""What the first visitor to a page would otherwise wait for."""

import gc
from importlib import import_module
from pathlib import Path

from django.template import Engine
from django.template.loader import get_template
from django.urls import reverse

from plagcheck.text.words import split_words

# Imported on first use elsewhere, for the sake of the command line.
SLOW_MODULES = "plagcheck.matching.reopening", "sklearn.metrics.pairwise", "webapp.broker"


def warm_up() -> None:
    for module in SLOW_MODULES:
        import_module(module)
    split_words(["The tokenizer builds its tables on first use."])
    reverse("courses:home")  # imports every view
    for folder in map(Path, Engine.get_default().dirs):
        for path in folder.rglob("*.html"):
            get_template(path.relative_to(folder).as_posix())
    gc.freeze()  # or each full collection would walk all that is loaded, in the middle of some page
