import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.checks.joining import ReadFile, join
from plagcheck.reading import Document, Limits, refusals
from plagcheck.reading.size import count_words, crowded_out

LIMITS = Limits(words=100)


@pytest.mark.parametrize(
    ("text", "words"),
    [("It isn't so, Ann.", 4), ("a,b;c|d", 4), ("学生写作业", 5), ("किताब पढ़ो", 2), ("x" * 200, 10), (";" * 40, 20)],
)
def test_words_are_counted_however_they_are_parted(text, words):
    assert count_words(text) == words


def test_past_the_limit_a_submission_keeps_its_report_and_names_the_rest():
    texts = {"a.log": "ok," * 90, "report.txt": "word " * 15, "b.log": "ok," * 80}
    work = join("Ann", [ReadFile(name, "", Document(text)) for name, text in texts.items()], LIMITS)
    assert work.text == texts["report.txt"]
    assert [file.name for file in work.files if "over 100 words in all" in file.unread] == ["a.log", "b.log"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 60), unique=True))
def test_the_order_of_reading_decides_nothing(sizes):
    files = {size: Document("word " * size) for size in sizes}
    so_far = {}
    for size, file in files.items():
        so_far[size] = file
        so_far |= dict.fromkeys(crowded_out(so_far, LIMITS), refusals.crowded(LIMITS))
    assert {size for size in sizes if so_far[size] is not files[size]} == set(crowded_out(files, LIMITS))
