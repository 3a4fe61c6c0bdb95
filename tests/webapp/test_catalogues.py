"""Everything that people read is marked, and everything marked is translated. docs/translating.md says how."""

import re
from gettext import GNUTranslations
from importlib import import_module
from pkgutil import iter_modules

import pytest

from plagcheck import messages
from tests.support.unmarked import unmarked
from webapp import catalogues
from webapp.catalogues import forms

# Placeholders, HTML tags, and the characters that would break either.
MACHINERY = re.compile(r'%\(\w+\)\w|%%|\{[^{}]*\}|<[^<>]+>|[%{}<>"*]')

each_language = pytest.mark.parametrize("locale", catalogues.locales())


@pytest.fixture(scope="module")
def marked():
    return catalogues.marked()


def translated(locale):
    return [message for message in catalogues.read(locale) if message.id and all(forms(message.string))]


def machinery(text):
    return sorted(MACHINERY.findall(text))


def test_sentences_are_gathered_from_every_kind_of_source(marked):
    kinds = {path.rpartition(".")[2] for message in marked for path, _ in message.locations}
    assert kinds == {"py", "html", "txt", "typ", "js"}


def test_every_message_of_the_engine_is_marked(marked):
    topics = [import_module(f"plagcheck.messages.{topic.name}") for topic in iter_modules(messages.__path__)]
    assert [sentence for topic in topics for sentence in topic.SENTENCES.values() if sentence not in marked] == []


@each_language
def test_every_marked_sentence_has_a_translation(locale, marked):
    catalogue = catalogues.read(locale)
    catalogue.update(marked, no_fuzzy_matching=True)
    assert catalogues.untranslated(catalogue) == [], "Run `make messages`, translate these, and run it again."


@each_language
def test_a_translation_keeps_its_placeholders_and_markup(locale):
    def fits(message):
        singular, plural = machinery(forms(message.id)[0]), machinery(forms(message.id)[-1])
        first, *others = map(machinery, forms(message.string))
        return first in (singular, plural) and all(other == plural for other in others)

    assert [message.id for message in translated(locale) if not fits(message)] == []


@each_language
def test_the_compiled_catalogue_is_up_to_date(locale):
    with catalogues.path_of(locale).with_suffix(".mo").open("rb") as file:
        compiled = GNUTranslations(file)

    def served(message):
        english = forms(message.id)[0]
        return compiled.pgettext(message.context, english) if message.context else compiled.gettext(english)

    stale = [message.id for message in translated(locale) if served(message) not in forms(message.string)]
    assert stale == [], "Run `make messages`."


def test_no_template_has_text_that_is_not_marked():
    folder = catalogues.ROOT / "templates"
    # The API is documented in English only.
    paths = [path for path in folder.rglob("*.*") if path.parent != folder / "api"]
    assert {str(path): texts for path in paths if (texts := unmarked(path.read_text("utf-8")))} == {}


@pytest.mark.parametrize(
    "source",
    [
        "<p>Hello</p>",
        "{% if late %}late{% endif %}",
        '<button aria-label="Close">×</button>',
        '{% include "ui/empty.html" with title="Nothing here" %}',
        '{{ day|default:"Never" }}',
        '{% translate "pair" %}{{ pairs|pluralize }}',
    ],
)
def test_unmarked_text_is_noticed(source):
    assert unmarked(source)
