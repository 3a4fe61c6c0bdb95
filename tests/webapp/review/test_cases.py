import pytest
from django.urls import reverse

from tests.support.checks import add_work, check, class_texts, essay
from tests.support.review import case_of, decide
from webapp.courses import editing
from webapp.courses.models import Course, Document
from webapp.review import cases, queue, recurring
from webapp.review.models import Case
from webapp.scans.rulings import Decision


def rewrite(assignment, name, text):
    Document.objects.filter(submission__assignment=assignment, submission__name=name).update(text=text)
    return check(assignment)


def named(assignment, *numbers):
    return [assignment.submissions.get(name=f"Student {number}") for number in numbers]


def test_each_flagged_pair_has_a_case_with_its_figures(scan):
    flagged = scan.pairs.filter(flagged=True)
    assert Case.objects.count() == flagged.count() == 4
    for pair in flagged:
        case = cases.find(scan.assignment, pair.b, pair.a)
        assert (case.score, case.share, case.group) == (pair.score, max(pair.share_of_a, pair.share_of_b), pair.group)


def test_a_decision_survives_late_work_and_annotates_the_new_report(scan, assignment, teacher):
    case = decide(teacher, case_of(assignment), Decision.PERMITTED)
    add_work(assignment, {"A latecomer": essay(99)})
    pairs = cases.with_decision(check(assignment).pairs.all())
    assert [{pair.a_id, pair.b_id} for pair in pairs.filter(decision="permitted")] == [{case.a_id, case.b_id}]
    assert pairs.filter(flagged=True, decision="open").count() == 3


def test_a_pair_that_is_no_longer_flagged_leaves_the_queue(scan, assignment):
    rewrite(assignment, "Student 2", essay(99))
    assert Case.objects.count() == 3


def test_a_referral_stays_in_the_queue_when_it_is_no_longer_flagged(scan, assignment, teacher):
    case = decide(teacher, case_of(assignment))
    rewrite(assignment, "Student 2", essay(99))
    first = queue.select(queue.Filters())[0]
    assert (first, first.flagged) == (case, False)


def test_a_reviewer_keeps_the_texts_and_case_file_of_a_referral_that_left_the_report(client, scan, teacher, reviewer):
    case = decide(teacher, case_of(scan.assignment))
    editing.set_removed(teacher, [case.a], True)
    assert not check(scan.assignment).pairs.of(case.a_id)
    client.force_login(reviewer)
    page = client.get(case.get_absolute_url()).text
    case_file = reverse("exports:case_file", args=[case.a_id, case.b_id])
    assert case.a.text[:40] in page
    assert case_file in page
    assert client.get(case_file).content.startswith(b"%PDF")


def test_a_decision_is_still_there_when_the_pair_is_flagged_again(scan, assignment, teacher, reviewer):
    decide(teacher, case_of(assignment), Decision.NO_CONCERN)
    rewrite(assignment, "Student 2", essay(99))
    rewrite(assignment, "Student 2", class_texts()["Student 2"])
    case = case_of(assignment)
    assert (case.decision, case.flagged, case.grew) == (Decision.NO_CONCERN, True, False)


def test_a_cleared_pair_comes_back_when_a_later_check_finds_much_more(scan, assignment, teacher):
    rewrite(assignment, "Student 2", essay(99))
    a, b = named(assignment, 1, 2)
    case = decide(teacher, Case.objects.create(assignment=assignment, a=a, b=b), Decision.NO_CONCERN)
    rewrite(assignment, "Student 2", a.text)
    case.refresh_from_db()
    assert case.grew
    assert case in queue.select(queue.Filters())
    assert not decide(teacher, case, Decision.NO_CONCERN).grew
    assert case not in queue.select(queue.Filters())


def test_a_decision_follows_a_submission_into_a_merge(scan, assignment, teacher):
    decide(teacher, case_of(assignment), Decision.POOR_PRACTICE, "Talked it over.")
    editing.merge(teacher, named(assignment, 8, 1))
    check(assignment)
    case = case_of(assignment, "Student 8", "Student 2")
    assert (case.decision, case.history.get().note) == (Decision.POOR_PRACTICE, "Talked it over.")


@pytest.mark.parametrize("order", [(3, 4), (4, 3)])
def test_when_a_merge_joins_two_cases_the_graver_decision_and_both_histories_stay(scan, assignment, teacher, order):
    decide(teacher, case_of(assignment, "Student 3", "Student 5"), Decision.REFERRED, "one")
    decide(teacher, case_of(assignment, "Student 4", "Student 5"), Decision.NO_CONCERN, "two")
    kept = editing.merge(teacher, named(assignment, *order))
    case = case_of(assignment, kept.name, "Student 5")
    assert case.decision == Decision.REFERRED
    assert [event.note for event in case.history.all()] == ["one", "two", ""]
    assert case.version > 1


def test_a_referred_pair_cannot_be_merged_out_of_existence(scan, assignment, teacher):
    decide(teacher, case_of(assignment))
    with pytest.raises(cases.OpenReferral):
        editing.merge(teacher, named(assignment, 1, 2))
    assert case_of(assignment).referred


def test_the_same_two_students_are_recognised_on_another_assignment(scan, assignment, course, reviewer):
    second = course.assignments.create(name="Essay 2", paraphrase=False)
    add_work(second, {"Student 2": essay(50), "Student 1": essay(50), "Student 3": essay(51), "Student 7": essay(51)})
    check(second)
    assert cases.recurrences(reviewer, assignment, *named(assignment, 1, 2)) == [case_of(second)]
    assert cases.recurrences(reviewer, assignment, *named(assignment, 3, 4)) == []
    [found] = recurring.describe(recurring.ranked())
    assert (found.one.name, found.other.name) == ("Student 1", "Student 2")
    assert found.cases == [case_of(assignment), case_of(second)]


def test_namesakes_in_another_course_are_no_recurrence(scan, assignment, reviewer):
    elsewhere = Course.objects.create(name="Law").assignments.create(name="Brief", paraphrase=False)
    add_work(elsewhere, class_texts())
    check(elsewhere)
    assert cases.recurrences(reviewer, assignment, *named(assignment, 1, 2)) == []
    assert recurring.ranked() == []
