"""`plagcheck search`."""

from argparse import Namespace

from plagcheck.cli.indexing import build_index, print_rows


def run(arguments: Namespace) -> None:
    index, _ = build_index(arguments)
    hits = index.search(arguments.query, arguments.weighting)
    print_rows(hits, arguments.format, "No document shares a weighted term with the query.")
