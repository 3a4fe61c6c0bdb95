"""`plagcheck text`."""

from argparse import Namespace

from plagcheck.cli.output import Failure, inert, warn
from plagcheck.reading import ReadError, read


def run(arguments: Namespace) -> None:
    try:
        document = read(arguments.file)
    except (ReadError, ValueError) as error:
        raise Failure(f"{arguments.file.name}: {error}") from None
    for notice in document.notices:
        warn(notice)
    print(inert(document.text))
