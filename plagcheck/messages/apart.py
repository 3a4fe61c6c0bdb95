"""Why a likeness is shown apart from the flags. `Pair.apart` is one of these names, with spaces for underscores."""

from plagcheck.messages import gettext_noop as _

SENTENCES = {
    "possibly_one_student": _(
        "These may be one student's work, so they are not flagged. If they are two students', the pair is worth a look."
    ),
    "own_earlier_work": _("This is the same student's own earlier work, so it is not flagged."),
    "teamwork": _(
        "They share only data or pictures, and most of the class does so with somebody, so they seem to be lab "
        "partners. Declare the partners to have anybody else who shares data flagged."
    ),
    "partners": _("These students were allowed to work together, so they are not flagged."),
    "alike": _(
        "These read alike, as answers from one chatbot, study site or set of notes do. "
        "Nothing shows that they copied each other."
    ),
    "one_source": _("Both match one source, so each is flagged with the source and not with the other."),
    "reference_answer": _(
        "This work shares wording with a reference answer. That does not show how it was written, so it is not flagged."
    ),
}
