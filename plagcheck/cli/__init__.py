"""The `plagcheck` command. Each subcommand is a module with `run`, imported only when it is used."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from plagcheck.cli.arguments import parser
from plagcheck.cli.output import Failure, warn


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # also in a Windows pipe or the C locale
    # A large class is a million small objects and no cycles, not worth walking again and again, or at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Or else NumPy's idle threads spin for a tenth of a second, on the cores that the readers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    arguments = parser().parse_args(argv)
    on_term = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that it tidies up first
    try:
        import_module(f"plagcheck.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (Failure, OSError) as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGTERM, on_term)
    return 0
