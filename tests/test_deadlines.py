"""A text that would hang a stage costs only its own place in the check, on the command line and on the site."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from plagcheck.checks import assembly, deadlines
from plagcheck.stopping import run_within
from tests.support.checks import add_work, check, flagged_names
from tests.support.command import run, write
from tests.support.essays import PLANTED, class_texts, essay
from webapp.courses.models import Assignment, Course, Kind

pytestmark = pytest.mark.forking

POISON = essay("poison") + " Poison."
CLASS = class_texts() | {"Student 9": POISON}


def hang():
    """As a faulty pattern would: in a thread, and never letting go of the interpreter."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(re.fullmatch, "(a+)+b", "a" * 99).result()


@pytest.fixture
def hanging(monkeypatch):
    """Makes a step of the engine hang whenever `when` is true of the texts that it is given."""
    monkeypatch.setenv("PLAGCHECK_MAX_STAGE_SECONDS", "1")
    monkeypatch.setattr(deadlines, "TRIAL", 0.4)
    assembly.compare(class_texts(), paraphrase=False)  # so that loading is not timed

    def install(step="compare_wording", when=lambda texts: POISON in texts, then=None):
        real = then or getattr(assembly, step)

        def faulty(inputs, *rest):
            if when([work.text for work in (*inputs.readable.values(), *inputs.handed_out)]):
                hang()
            return real(inputs, *rest)

        monkeypatch.setattr(assembly, step, faulty)

    return install


@pytest.fixture
def command(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)
    write({f"class/{name}.txt": text for name, text in CLASS.items()})
    return lambda: run(capfdbinary, "compare", "class", "--no-paraphrase", "--format", "json")


@pytest.fixture
def assignment(db):
    return Assignment.objects.create(course=Course.objects.create(name="Rivers"), name="Essay", paraphrase=False)


@pytest.mark.parametrize("company", [0, 1])
def test_the_command_goes_on_without_the_text_at_fault_and_names_it(hanging, command, company):
    hanging(when=lambda texts: POISON in texts and len(texts) > company)
    report = command().json
    assert [(row["name"], row["status"]) for row in report["submissions"] if row["status"] != "compared"] == [
        ("Student 9", "too slow")
    ]
    assert sorted([pair["a"], pair["b"]] for pair in report["pairs"] if pair["flagged"]) == PLANTED


def test_nobody_is_blamed_for_a_class_that_is_slow_only_as_a_whole(hanging, command):
    hanging(when=lambda texts: len(texts) == len(CLASS))
    outcome = command()
    assert outcome.status == 1
    assert "no one submission is the cause" in outcome.errors


def test_the_site_goes_on_without_it_until_the_limit_is_raised(hanging, assignment, monkeypatch):
    real = assembly.compare_wording
    hanging()
    slow = add_work(assignment, CLASS)["Student 9"]
    scan = check(assignment)
    result = scan.results.get(submission=slow)
    assert (scan.state, flagged_names(scan)) == ("done", PLANTED)
    assert (result.cause, result.reason.code) == ("too slow", "checks.too_slow")

    monkeypatch.setattr(assembly, "compare_wording", real)
    assert check(assignment).not_compared_count == 1
    monkeypatch.setenv("PLAGCHECK_MAX_STAGE_SECONDS", "60")
    assert check(assignment).not_compared_count == 0


def test_a_template_that_hangs_the_paraphrase_stage_is_left_out(hanging, assignment, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MODEL", "/no/model")
    hanging("compare_meaning", then=lambda inputs, wording, *_: wording)
    assignment.paraphrase = True
    assignment.save()
    add_work(assignment, class_texts())
    template = add_work(assignment, {"Task": POISON}, Kind.TEMPLATE)["Task"]
    scan = check(assignment)
    assert (scan.state, flagged_names(scan), template.documents.get().status) == ("done", PLANTED, "too slow")


def test_an_error_in_the_child_is_raised_in_the_parent():
    with pytest.raises(ZeroDivisionError):
        run_within(10, lambda progress: 1 / 0, print)
    with pytest.raises(ChildProcessError, match="status 3"):
        run_within(10, lambda progress: os._exit(3), print)


def test_a_parent_that_gives_up_leaves_no_child():
    def give_up(step, pid, total):
        raise LookupError(pid)

    with pytest.raises(LookupError) as raised:
        run_within(60, lambda progress: (progress("", os.getpid(), 0), hang()), give_up)
    with pytest.raises(ProcessLookupError):
        os.kill(raised.value.args[0], 0)
