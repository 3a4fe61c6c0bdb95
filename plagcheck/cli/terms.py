"""`plagcheck terms`."""

from argparse import Namespace

from plagcheck.cli.indexing import build_index, print_rows


def run(arguments: Namespace) -> None:
    index, texts = build_index(arguments)
    terms = index.terms(texts, arguments.weighting, arguments.top)
    print_rows(terms, arguments.format, "The documents hold nothing but stop words.")
