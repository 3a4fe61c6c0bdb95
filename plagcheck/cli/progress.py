"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from plagcheck.stopping import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TaskProgressColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        tasks: dict[tuple[str, int], progress.TaskID] = {}

        def update(stage: str, done: int, total: int) -> None:
            if (stage, total) not in tasks:
                if tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[stage, total] = bar.add_task(stage.capitalize(), total=total or None)
            bar.update(tasks[stage, total], completed=done)

        yield update
