"""Why a pair is worth a look, and what a comparison noticed."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop as plural

SENTENCES = {
    "comparing": _("Comparing wording"),
    "embedding": _("Reading for meaning"),
    # Wording. `count` is the number of passages.
    "shared": plural(
        "{share} of one text also appears in the other: {words:,} matching words in one passage.",
        "{share} of one text also appears in the other: {words:,} matching words in {count} passages.",
    ),
    "shared_beside_aside": plural(
        "{share} of one text also appears in the other, leaving out what was set aside: "
        "{words:,} matching words in one passage.",
        "{share} of one text also appears in the other, leaving out what was set aside: "
        "{words:,} matching words in {count} passages.",
    ),
    "sourced": plural(
        "{share} of the submission also appears in the source: {words:,} matching words in one passage.",
        "{share} of the submission also appears in the source: {words:,} matching words in {count} passages.",
    ),
    "sourced_beside_aside": plural(
        "{share} of the submission also appears in the source, leaving out what was set aside: "
        "{words:,} matching words in one passage.",
        "{share} of the submission also appears in the source, leaving out what was set aside: "
        "{words:,} matching words in {count} passages.",
    ),
    "others_have_it": plural(
        "{count:,} other text has all or much of this passage.",
        "{count:,} other texts have all or much of this passage.",
    ),
    "others_have_longest": plural(
        "{count:,} other text has all or much of the longest.", "{count:,} other texts have all or much of the longest."
    ),
    "nobody_has_them": plural(
        "Nobody else in the class has this passage.", "Nobody else in the class has these passages."
    ),
    "nobody_has_longest": _("Nobody else in the class has the longest."),
    "two_sentences": _("{first} {second}"),
    "same_words": _("They use nearly the same words in the same proportions (cosine {cosine:.2f})."),
    "many_same_words": _("They use many of the same words (cosine {cosine:.2f})."),
    "rare_terms": plural(
        "They share at least {count} word or phrase that nobody else uses.",
        "They share at least {count} words or phrases that nobody else uses.",
    ),
    "only_alike": _(
        "Both read like other answers, as those from one chatbot, study site or set of notes do, "
        "so only what is peculiar to these two is scored."
    ),
    "alike_and_more": _("Both read like other answers, but these two share more than that explains."),
    "sources_first": _("Wording that both have from a source is matched with the source, and is left out here."),
    "alike": plural(
        "This one reads like others, as answers from one chatbot, study site or set of notes do.",
        "These {count:,} read alike, as answers from one chatbot, study site or set of notes do. "
        "Nothing shows that they copied each other.",
    ),
    # Paraphrase
    "reworded": _("{matched} of {sentences} sentences say the same thing in the same order."),
    "reworded_reordered": _("{matched} of {sentences} sentences say the same thing, though in another order."),
    "reworded_stretch": _(
        "In the closest stretch, {matched} of {sentences} sentences say the same thing in the same order."
    ),
    "reworded_stretch_reordered": _(
        "In the closest stretch, {matched} of {sentences} sentences say the same thing, though in another order."
    ),
    "reworded_answer": _(
        "In answer {question}, {matched} of {sentences} sentences say the same thing in the same order."
    ),
    "reworded_answer_reordered": _(
        "In answer {question}, {matched} of {sentences} sentences say the same thing, though in another order."
    ),
    "next_closest": _("The next closest text has {matched}."),
    "next_closest_none": _("The next closest text has none."),
    "no_next_closest": _("There is no unrelated text to set that against."),
    "unknown_language": _("Paraphrase was not checked: the model does not know this class's language."),
    "unsupported_language": _("Paraphrase was not checked: the model does not know {language}."),
    "unread": plural(
        "Paraphrase was not checked in {count} text, whose language the models do not know.",
        "Paraphrase was not checked in {count} texts, whose language the models do not know.",
    ),
    "no_multilingual_model": _("Texts in other languages were not checked for paraphrase or translation. {cause}"),
    "translated": plural(
        "{count} sentence in {one} says the same thing as the other text does in {other}.",
        "{count} sentences in {one} say the same things, in the same order, as the other text does in {other}.",
    ),
    "anchors": plural("They have {count} figure or name in common.", "They have {count} figures or names in common."),
    "no_model": _("Paraphrase was not checked. {cause}"),
    "no_runtime": _("ONNX Runtime, which runs the models, is not available for this system or version of Python."),
    "not_a_model": _("The model {name} could not be loaded as a sentence model."),
    "not_in_model_folder": _("The model folder {name} has no {file}."),
    "no_download": _(
        "The model {name} is not on this machine, and {file} could not be downloaded from Hugging Face ({error})."
    ),
    # Of one text
    "leftover": _("The text has “{quoted}”, which is often left behind in pasting from a chat, a form or a web page."),
    "markers": plural(
        "The text has {count} citation number, {quoted}, but no list of references.",
        "The text has {count} citation numbers, such as {quoted}, but no list of references.",
    ),
    "from_readings": _(
        "{share} of this text ({words:,} words) is taken from the readings or other handouts without quotation marks, "
        "which is far more than is usual in this class."
    ),
    # Disguises
    "look_alike": plural(
        "{count} word has look-alike letters from another alphabet. They were read as ordinary letters.",
        "{count} words have look-alike letters from another alphabet. They were read as ordinary letters.",
    ),
    "invisible": plural(
        "{count} word has invisible characters inside it. Those were ignored.",
        "{count} words have invisible characters inside them. Those were ignored.",
    ),
    "retyped": plural(
        "{count} word has a figure or a capital I in place of a letter, as in “sch00I”. It was read as the usual word.",
        "{count} words have figures or a capital I in place of letters, as in “sch00I”. They were read as usual words.",
    ),
    "run_together": plural(
        "{count} space is missing between words. They were read as separate words.",
        "{count} spaces are missing between words. They were read as separate words.",
    ),
    "spaced": plural(
        "{count} word has spaces between its letters. It was read as a whole word.",
        "{count} words have spaces between their letters. They were read as whole words.",
    ),
}
