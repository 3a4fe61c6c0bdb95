"""One submission for each student, where files came under several names."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from plagcheck.checks.identity import Who, who_handed_in
from plagcheck.checks.matching_up import CurrentFile, HandIn, better_name, match_up
from plagcheck.cli.entries import limits
from plagcheck.cli.loading import latest
from plagcheck.intake.names import is_only_a_label
from plagcheck.intake.outcomes import outcomes_of
from plagcheck.intake.results import File, Intake, Submission
from plagcheck.reading import Document


def who(submission: Submission, place: str = "class") -> Who:
    copy = submission.attempt if is_only_a_label(submission.owner) else ""
    return replace(who_handed_in(submission, place), arrival=(int(place != "class"), copy))


def settled(intake: Intake) -> Intake:
    """A hand-in that joins another takes its owner, and the files that it replaces are superseded."""
    files = [(work.owner, file) for work in intake.submissions if not work.superseded for file in work.files]
    current = defaultdict(list)
    for key, (owner, file) in enumerate(files):
        current[owner].append(CurrentFile(key, file.name, file.sha256))
    heads = {work.owner: work for work in latest(intake)}
    hand_ins = {owner: HandIn(who(work), current[owner]) for owner, work in heads.items()}
    homes, replaced = {}, set()
    for join in match_up(hand_ins, {}, lambda keys: dict(zip(keys, _texts([files[k][1] for k in keys]), strict=True))):
        home, new = heads[join.known], heads[join.new]
        name = better_name(who(home), who(new))
        heads[join.known] = replace(home, name=name, people=home.people or new.people, late=home.late or new.late)
        homes[join.new] = join.known
        replaced |= {files[key] for key in join.replaced}
    if not homes:
        return intake

    def moved(work: Submission) -> Iterator[Submission]:
        home = heads[homes.get(work.owner, work.owner)]
        parts = defaultdict(list)
        for file in work.files:
            parts[work.superseded or (work.owner, file) in replaced].append(file)
        for superseded, part in (parts or {False: []}).items():
            yield replace(home, files=tuple(part), superseded=superseded)

    return replace(intake, submissions=tuple(part for work in intake.submissions for part in moved(work)))


def _texts(files: list[File]) -> Iterator[str]:
    for outcome in outcomes_of(files, limits()):
        yield outcome.text if isinstance(outcome, Document) else ""
