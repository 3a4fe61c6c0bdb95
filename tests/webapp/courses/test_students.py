import pytest

from tests.support.checks import essay, flagged_names, run_jobs
from tests.support.uploading import hand_in, moodle, table, zipped
from webapp.courses import editing, materials, students
from webapp.courses.models import Course


@pytest.fixture
def second(course):
    return course.assignments.create(name="Essay 2", paraphrase=False)


def handed_in(course):
    return sorted((student.name, student.submissions.count()) for student in course.students.all())


def answers(*people):
    return {"a.csv": table(["Name", "Email", "Why?"], *([*person, essay(n, 60)] for n, person in enumerate(people)))}


def test_a_unique_name_links_work_across_assignments(course, assignment, second):
    hand_in(assignment, {moodle("Ann Lee", 1): "one"})
    hand_in(second, {"LEE, Ann.txt": "two"})

    assert handed_in(course) == [("Ann Lee", 2)]


@pytest.mark.parametrize("first_week", [[1], [1, 2]])
def test_namesakes_are_never_merged(course, assignment, second, first_week):
    hand_in(assignment, {moodle("Sam Lee", number): f"one {number}" for number in first_week})
    hand_in(second, {moodle("Sam Lee", number + 10): f"two {number}" for number in range(3 - len(first_week))})

    assert handed_in(course) == [("Sam Lee", 1)] * 3


def test_a_namesake_who_hands_in_late_is_another_student(course, assignment):
    hand_in(assignment, {moodle("Sam Lee", 1): "one"})
    hand_in(assignment, {moodle("Sam Lee", 2): "two"})

    assert handed_in(course) == [("Sam Lee", 1)] * 2


def test_email_links_under_a_new_name_and_separates_namesakes(course, assignment, second):
    hand_in(assignment, answers(("Ann Lee", "ann@example.edu"), ("Bo Diaz", "bo@example.edu")))
    hand_in(second, answers(("Ann Roy", "ANN@example.edu"), ("Bo Diaz", "bo2@example.edu")))

    assert handed_in(course) == [("Ann Lee", 2), ("Bo Diaz", 1), ("Bo Diaz", 1)]


def test_an_lms_id_links_namesakes_rightly(course, assignment, second):
    hand_in(assignment, {"leesam_101_9915001_a.txt": "1a", "leesam_102_9915002_a.txt": "2a"})
    hand_in(second, {"leesam_102_9916002_b.txt": "2b", "leesam_101_9916001_b.txt": "1b"})

    assert handed_in(course) == [("leesam", 2)] * 2
    for student in course.students.all():
        assert len({path.split("_")[1] for path in student.submissions.values_list("documents__path", flat=True)}) == 1


def test_blind_work_has_a_student_but_is_linked_to_nobody(course, assignment, second):
    for each in (assignment, second):
        hand_in(each, {moodle("Participant", 7): "text"})

    assert handed_in(course) == [("Participant 7", 1)] * 2


def test_renaming_an_unnamed_file_links_it(course, assignment, second, teacher):
    hand_in(assignment, {"Ann Lee.txt": "one"})
    hand_in(second, {"essay.txt": "two"})
    editing.rename(teacher, second.submissions.get(), "Ann Lee")

    assert handed_in(course) == [("Ann Lee", 2)]


def test_linking_and_unlinking_change_the_report(course, assignment, second, teacher):
    hand_in(assignment, {"Ann Lee.txt": essay(1)})
    hand_in(second, {"Annie Lee.txt": essay(1), "Bo Diaz.txt": essay(2)})
    materials.set_earlier(second, teacher, [assignment])

    def flagged():
        run_jobs()
        return flagged_names(second.scans.current().get())

    assert flagged() == [] and second.scans.current().get().pairs.filter(apart="possibly one student").exists()
    ann = students.link(teacher, list(course.students.filter(name__startswith="Ann")))
    assert flagged() == [] and not second.scans.current().get().pairs.exclude(apart="").exists()
    students.unlink(teacher, ann, second.submissions.get(name="Annie Lee"))
    assert flagged() == [["Ann Lee", "Annie Lee"]]


def test_a_student_repeating_a_course_is_known_by_email(assignment, teacher):
    last_year = Course.objects.create(name="Last year")
    last_year.teachers.add(teacher)
    earlier = last_year.assignments.create(name="Essay 1", paraphrase=False)
    hand_in(earlier, answers(("Ann Lee", "ann@example.edu"), ("Bo Diaz", "bo@example.edu")))
    hand_in(assignment, answers(("Ann Lee", "ann@example.edu"), ("Cy Wu", "cy@example.edu")))
    materials.set_earlier(assignment, teacher, [earlier])
    run_jobs()

    assert flagged_names(assignment.scans.current().get()) == [["Bo Diaz", "Cy Wu"]]


@pytest.mark.parametrize("name", ["Macbeth Essay.txt", "Climate Change.txt", "Sam Lee.txt", "Climate Change.zip"])
def test_one_file_name_does_not_make_one_student(course, assignment, second, name):
    for number, each in enumerate((assignment, assignment, second)):
        hand_in(each, {name: zipped({"essay.txt": str(number)}) if name.endswith("zip") else str(number)})

    assert [count for _, count in handed_in(course)] == [1, 1, 1]


def test_file_names_link_when_most_of_the_class_recurs(course, assignment, second):
    people = ["Ann Lee", "Bo Diaz", "Cy Wu"]
    hand_in(assignment, {f"{name}.txt": "one" for name in [*people, "Macbeth Essay"]})
    hand_in(second, {f"{name}.txt": "two" for name in [*people[:2], "Macbeth Essay"]})
    hand_in(second, {"Cy Wu.txt": "late"})

    assert handed_in(course) == [*((name, 2) for name in people), ("Macbeth Essay", 1), ("Macbeth Essay", 1)]
