"""The commands and their options. Imports nothing slow, so that `--help` answers at once."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from plagcheck import __version__
from plagcheck.matching.settings import WEIGHTINGS, Settings

SET_ASIDE = ("templates", "quotations", "references", "common")
PATHS = "files, folders, ZIPs, LMS downloads or answer tables"


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="plagcheck",
        description="Find copied work in a class's assignments. No text leaves this computer.",
        epilog="Start with: plagcheck compare download.zip --template task.docx",
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")

    _compare(command("compare", "compare a class's work, and report the pairs that are worth a look"))

    text = command("text", "print the text of a file as it would be compared")
    text.add_argument("file", type=Path, metavar="FILE")

    search = command("search", "rank documents by their cosine to a query")
    search.add_argument("query", metavar="QUERY")
    _index(search)

    terms = command("terms", "list each document's most distinctive terms")
    terms.add_argument("--top", type=_positive, default=10, metavar="N", help="terms for each (default: %(default)s)")
    _index(terms)

    _archive(command("archive", "keep a folder of indexed documents, to compare classes with"))

    add = command("dedupe", "find exact and near duplicates; no file is changed").add_argument
    add("paths", type=Path, nargs="+", metavar="PATH", help="files, folders, or .jsonl files of many documents")
    add("--threshold", type=float, default=0.5, metavar="T", help="share of phrases in common (default: %(default)s)")
    add("--format", choices=("table", "json", "csv"), default="table")
    return top


def _compare(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--template", type=Path, action="append", default=[], metavar="F", help="what was handed out; may be repeated")
    add("--source", type=Path, action="append", default=[], metavar="PATH", help="earlier work, or a leaked answer")
    add("--reference-answer", type=Path, action="append", default=[], metavar="PATH", help="a chatbot's, for example")
    add("--partners", type=Path, metavar="F", help="a list of lab partners or teams, with a row for each")
    add("--partners-share", choices=("data", "everything"), default="data", help="what they may share (default: data)")
    add("--archive", type=Path, metavar="ARCHIVE", help="an archive, whose documents serve as sources")
    add("--no-paraphrase", action="store_true", help="compare wording only, which needs no model")

    add = command.add_argument_group("the report").add_argument
    add("--format", choices=("table", "json", "csv", "pdf"), help="default: by the ending of --output, else table")
    add("--output", "-o", type=Path, metavar="F", help="write to this file")
    add("--title", help="of a PDF (default: the name of the download)")
    add("--hide-names", action="store_true", help="call students Student 1, Student 2 and so on")
    add("--case-file", nargs=2, metavar=("A", "B"), help="write the PDF case file of these two submissions instead")
    add("--copy-for", metavar="A", help="make the case file that student's copy, without the other's identity")

    add = command.add_argument_group("what is flagged").add_argument
    for option, kind, meaning in (
        ("score_threshold", float, "flag from this score"),
        ("cosine_threshold", float, "flag from this cosine"),
        ("shortest_passage", int, "in words"),
    ):
        flag, default = f"--{option.replace('_', '-')}", getattr(Settings, option)
        add(flag, type=kind, default=default, metavar="N", help=f"{meaning} (default: %(default)s)")
    add("--weighting", choices=WEIGHTINGS, default=Settings.weighting, help="of the cosine (default: %(default)s)")
    add("--count", choices=SET_ASIDE, action="append", default=[], help="do not set this kind of text aside")
    _intake(command)


def _archive(command: ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, purpose: str) -> ArgumentParser:
        parser = actions.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        parser.add_argument("archive", type=Path, metavar="ARCHIVE", help="its folder")
        return parser

    add = action("add", "add documents, making the archive if it is new").add_argument
    add("paths", type=Path, nargs="+", metavar="PATH", help=f"{PATHS}, or .jsonl files of many documents")
    add("--assignment", metavar="NAME", help="which one, when a download holds several")
    add("--students-are", choices=("files", "folders"), help="what one document is, outside an LMS download")
    action("remove", "remove documents for good").add_argument("names", nargs="+", metavar="NAME")
    add = action("info", "say how much the archive holds").add_argument
    add("--names", action="store_true", help="list the documents' names instead")
    add("--format", choices=("table", "json"), default="table")
    action("rebuild", "build the index again from the documents")


def _index(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--weighting", choices=WEIGHTINGS, default=Settings.weighting, help="default: %(default)s")
    add("--no-stem", action="store_true", help="keep 'walked' and 'walking' apart")
    add("--keep-stop-words", action="store_true", help="count words such as 'the' too")
    add("--format", choices=("table", "json"), default="table")
    _intake(command)


def _intake(command: ArgumentParser) -> None:
    command.add_argument("paths", type=Path, nargs="+", metavar="PATH", help=PATHS)
    add = command.add_argument_group(
        "who handed in what", "This is worked out by itself; these correct it."
    ).add_argument
    add("--assignment", metavar="NAME", help="which one, when a download holds several")
    add("--students-are", choices=("files", "folders"), help="outside an LMS download")
    add("--all-attempts", action="store_true", help="include earlier attempts in each student's text")
    column = "of an answer table, by header or by number from 1"
    add("--name-column", action="append", metavar="C", help=f"{column}; may be repeated")
    add("--email-column", metavar="C", help=column)
    add("--answer-column", action="append", metavar="C", help=f"{column}; may be repeated")


def _positive(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise ArgumentTypeError("must be a whole number above 0")
    return int(value)
