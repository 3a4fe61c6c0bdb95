"""Whatever a teacher uploads, corrects, merges and deletes, and in whatever order, four things stay true."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.checks import run_jobs
from tests.support.classes import LAYOUTS, PEOPLE, add, download, text
from tests.support.review import decide
from webapp.courses import editing
from webapp.courses.models import Course, Document
from webapp.privacy import deletion
from webapp.review.models import CaseEvent
from webapp.scans.rulings import Decision

STUDENTS = st.sampled_from(PEOPLE)
SPELLINGS = st.sampled_from([str, str.upper, "{} corrected".format, lambda name: ", ".join(name.split()[::-1])])
COPIES = {"Mira Okafor": "Wei Chen"}


def plain(content):
    return " ".join(content.split())


class History(RuleBasedStateMachine):
    def __init__(self, layout, teacher):
        super().__init__()
        self.layout, self.teacher = layout, teacher
        course = Course.objects.create(name=layout)
        course.teachers.add(teacher)
        self.assignment = course.assignments.create(name="Essay 1", paraphrase=False)
        self.clock = 0
        self.on_platform = {}  # each student's version and text
        self.downloads = []  # the day and the work of each so far
        self.newest = {}
        self.handed_in = {}  # the author of every text
        self.notes = {}  # the students of each decision

    def write(self, name):
        self.clock += 1
        self.newest[name] = content = text(name, self.clock, COPIES.get(name))
        self.handed_in[plain(content)] = name
        return self.clock, content

    def fetch(self):
        self.downloads.append((self.clock, dict(self.on_platform)))
        add(self.assignment, download(self.layout, self.on_platform, self.clock))

    def authors(self, submission):
        return {self.handed_in[plain(each)] for each in submission.documents.values_list("text", flat=True)}

    def work_of(self, *names):
        return [each for each in self.assignment.submissions.work().order_by("pk") if self.authors(each) & set(names)]

    @initialize()
    def the_class_hands_in(self):
        self.on_platform = {name: self.write(name) for name in PEOPLE[:4]}
        self.fetch()

    @rule(name=STUDENTS)
    def a_student_hands_in_again(self, name):
        self.on_platform[name] = self.write(name)
        self.fetch()

    @rule(name=STUDENTS, spell=SPELLINGS)
    def a_file_comes_by_email(self, name, spell):
        is_late = name not in self.newest
        version = self.write(name)
        add(self.assignment, {f"{spell(name)}.txt": version[1]})
        if is_late:  # and the next download holds the very same file
            self.on_platform[name] = version

    @rule(which=st.integers(0, 9))
    def an_old_download_comes_again(self, which):
        day, work = self.downloads[which % len(self.downloads)]
        if work:
            add(self.assignment, download(self.layout, work, day))

    @rule()
    def the_flags_are_decided(self):
        for case in self.assignment.cases.filter(flagged=True, version=0):
            note = f"Note {case.pk}"
            decide(self.teacher, case, Decision.POOR_PRACTICE, note)
            self.notes[note] = self.authors(case.a) | self.authors(case.b)

    @rule(one=STUDENTS, other=STUDENTS)
    def two_are_merged(self, one, other):
        if len(work := self.work_of(one, other)) > 1:
            editing.merge(self.teacher, work)
            run_jobs()

    @rule(name=STUDENTS)
    def a_student_is_deleted(self, name):
        gone = {name}
        while work := self.work_of(*gone):
            gone |= self.authors(work[0])
            deletion.delete_submission(self.teacher, work[0])
        run_jobs()
        for known in (self.newest, self.on_platform, *(work for _, work in self.downloads)):
            for each in gone:
                known.pop(each, None)
        self.handed_in = {content: author for content, author in self.handed_in.items() if author not in gone}
        self.notes = {note: students for note, students in self.notes.items() if not students & gone}

    @invariant()
    def nobody_is_flagged_with_themselves(self):
        for case in self.assignment.cases.filter(flagged=True):
            assert not self.authors(case.a) & self.authors(case.b)

    @invariant()
    def the_newest_work_counts(self):
        counted = " ".join(plain(each.text) for each in self.assignment.submissions.work())
        assert [name for name, content in self.newest.items() if plain(content) not in counted] == []

    @invariant()
    def a_student_who_is_in_no_group_has_one_submission_and_one_text(self):
        for name, content in self.newest.items():
            work = self.work_of(name)
            if all(self.authors(each) == {name} for each in work):
                assert [plain(each.text) for each in work] == [plain(content)]

    @invariant()
    def every_file_is_compared_or_listed(self):
        documents = Document.objects.filter(submission__in=self.assignment.submissions.work())
        assert {plain(each.text) for each in documents} == self.handed_in.keys()
        for each in documents:
            assert each.superseded or (each.included and each.submission.results.get().status == "compared")

    @invariant()
    def no_decision_is_lost(self):
        kept = CaseEvent.objects.filter(case__assignment=self.assignment, case__decision=Decision.POOR_PRACTICE)
        assert self.notes.keys() <= set(kept.values_list("note", flat=True))


@pytest.mark.parametrize("layout", [*LAYOUTS, "table"])
def test_any_history(layout, teacher):
    quick = settings(
        max_examples=int(os.environ.get("HISTORIES", "3")),
        stateful_step_count=10,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(layout)(lambda: History(layout, teacher)), settings=quick)
