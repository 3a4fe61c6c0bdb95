"""`make messages`: gathers every marked sentence into each language's catalogue, and compiles it.

Django's own `makemessages` and `compilemessages` need GNU gettext on the machine. Babel is pure Python.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from plagcheck.messages import marked_in

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "webapp" / "locale"
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "ngettext_noop": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "plural": (1, 2),  # what plagcheck/messages calls ngettext_noop
}


def marked() -> Catalog:
    found = Catalog()
    for path, code in _sources():
        for _, text, comments, context in extract("python", BytesIO(code.encode()), KEYWORDS, ["Translators:"]):
            place = (path.relative_to(ROOT).as_posix(), 0)  # a line number would change with every edit
            found.add(text, locations=[place], auto_comments=comments, context=context)
    return found


def _sources() -> Iterator[tuple[Path, str]]:
    """Python files, and templates and scripts with their marked sentences turned into Python."""
    for path in sorted([*ROOT.glob("plagcheck/**/*.py"), *ROOT.glob("webapp/**/*.py")]):
        if "gettext" in (code := path.read_text("utf-8")):
            yield path, code
    for path in sorted([*ROOT.glob("plagcheck/**/*.typ"), *ROOT.glob("webapp/static/*.js")]):
        yield path, "\n".join(f"gettext({sentence!r})" for sentence in marked_in(path))
    for path in sorted([*ROOT.glob("templates/**/*.html"), *ROOT.glob("templates/**/*.txt")]):
        yield path, "\n".join(line.strip() for line in templatize(path.read_text("utf-8")).splitlines())


def path_of(locale: str) -> Path:
    return LOCALES / locale / "LC_MESSAGES" / "django.po"


def locales() -> list[str]:
    return sorted(folder.name for folder in LOCALES.glob("*/"))


def read(locale: str) -> Catalog:
    if not path_of(locale).exists():
        return Catalog(locale, project="PlagCheck", header_comment="# PlagCheck", fuzzy=False)
    with path_of(locale).open("rb") as file:
        return read_po(file, locale)


def write(locale: str, catalogue: Catalog) -> None:
    path = path_of(locale)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def main(new_locales: list[str]) -> None:
    sentences = marked()
    for locale in sorted({*locales(), *new_locales}):
        catalogue = read(locale)
        catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
        write(locale, catalogue)
        print(f"{locale}: {len(untranslated(catalogue))} of {len(catalogue)} still to translate")


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string or "")))
    ]


def forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    """A sentence's singular and plurals, or the sentence alone."""
    return [text] if isinstance(text, str) else list(text)


if __name__ == "__main__":
    main(sys.argv[1:])
