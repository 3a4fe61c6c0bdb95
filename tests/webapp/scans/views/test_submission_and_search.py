import math

import pytest
from django.urls import reverse

from plagcheck.matching.settings import WEIGHTINGS
from tests.support import checks
from tests.support.pages import by_name, parse, texts, visit, words
from tests.support.programs import program, written
from tests.support.uploading import hand_in
from webapp.scans import searching


def search(client, name, scope, query):
    return parse(client.post(reverse(f"scans:{name}", args=[scope.pk]), {"query": query}))


def test_a_submission_shows_its_whole_text_and_a_number_for_each_match(client, assignment, scan):
    submission = by_name(assignment)["Student 3"]
    page = visit(client, "submission", submission)
    assert sorted(texts(page, ".matches li:has(.number) a")) == ["Student 4", "Student 5"]
    assert sorted(set(texts(page, ".prose .number"))) == ["1", "2"]
    for number in page.css(".prose .number"):
        number.decompose()
    assert words(page, ".prose p").split() == submission.text.split()


def test_further_matches_of_one_stretch_are_marked_as_the_closest_are(client, assignment, monkeypatch):
    shared = checks.essay("shared", 150)
    texts = {f"S{n}": f"{checks.essay(n)}\n\n{shared * (n < 5)}" for n in range(12)}
    texts["S0"] = texts["S0"].replace(shared.split()[70], "altered") + f"\n\n{checks.essay(11)[:500]}"
    work = checks.add_work(assignment, texts)
    checks.check(assignment)
    whole = visit(client, "submission", work["S0"]).css_first(".prose")
    monkeypatch.setattr("webapp.scans.views.submission.MOST_COMPARED", 1)
    assert visit(client, "submission", work["S0"]).css_first(".prose").html == whole.html
    assert "altered" in words(whole, ".differs") and len(whole.css(".number")) == 5


def test_code_is_found_word_for_word_however_large_the_class(client, assignment, monkeypatch):
    files = {f"S{n}.py": written(program(n), "python") for n in range(8)}
    files["S7.py"] += "\ndef last():\n    return Zebra_count + quagga\n"
    hand_in(assignment, files)
    checks.run_jobs()
    monkeypatch.setattr(searching, "MOST_READ", 2)
    assert texts(search(client, "search", assignment, "return zebra_count+quagga"), ".entry h3") == ["S7"]


def test_terms_are_given_under_every_weighting(client, assignment):
    work = checks.add_work(assignment, {f"S{n}": checks.essay(n) + " zebra" * 40 * (n == 0) for n in range(5)})
    checks.check(assignment)
    rows = {}
    for weighting in WEIGHTINGS:
        page = visit(client, "submission", work["S0"], weighting=weighting)
        assert texts(page, "#terms tbody th")[0] == "zebra"
        rows[weighting] = [float(figure) for figure in texts(page.css_first("#terms tbody tr"), "td.num")]
    assert rows["counts"] == [40, 40, 40, 1, 1]
    assert rows["classic"] == pytest.approx([40 * math.log10(5), 40, 40, 1, math.log10(5)], abs=0.001)


def test_search_ranks_by_cosine_and_highlights_the_sentence(client, assignment, scan):
    sentence = by_name(assignment)["Student 7"].text.split(". ")[12].split("\n")[-1]
    page = search(client, "search", assignment, " ".join(reversed(sentence.split())))
    best = page.css_first(".entry")
    assert words(best, "h3") == "Student 7"
    assert sentence in words(best, ".snippet")
    assert max(sentence.split(), key=len) in texts(best, "mark")
    assert set(words(page, "mark").lower().split()) <= set(sentence.lower().split())
    cosines = texts(page, ".measures dd")
    assert cosines == sorted(cosines, reverse=True)


def test_a_course_search_covers_its_assignments_and_no_other_course(client, course, assignment, scan):
    text = checks.essay("sought")
    elsewhere = type(course).objects.create(name="Another course")
    for owner, name in ((course, "Ours"), (elsewhere, "Theirs")):
        other = owner.assignments.create(name="Essay 2", paraphrase=False)
        checks.add_work(other, {name: text})
        checks.check(other)
    found = texts(search(client, "course_search", course, text), ".entry h3")
    assert found[0] == "Ours" and "Student 1" in found and "Theirs" not in found
    assert "Ours" not in texts(search(client, "search", assignment, text), ".entry h3")


@pytest.mark.parametrize("query", ["the of and", "xylophone", "???"])
def test_a_search_that_finds_nothing_says_so(client, assignment, scan, query):
    assert "No checked submission" in words(search(client, "search", assignment, query), ".empty")


def test_a_snippet_is_where_most_of_the_different_words_are():
    text = "cat " * 100 + "filler " * 100 + "cat dog bird" + " filler" * 100
    at = text.index("cat dog")
    spans = [(n * 4, n * 4 + 3) for n in range(100)] + [(at, at + 3), (at + 4, at + 7), (at + 8, at + 12)]
    start, end = searching.snippet(text, spans)
    assert set(text[start:end].split()) == {"filler", "cat", "dog", "bird"}


def test_a_match_is_numbered_again_where_it_comes_out_from_under_another(client, assignment):
    before, middle, after = (checks.essay(part, 70) for part in ("before", "middle", "after"))
    whole = f"{before} {middle} {after}"
    alike = {"Ann": whole, "All of it": whole, "The middle": f"{middle}\n\n{checks.essay('own')}"}
    work = checks.add_work(assignment, alike | {f"Honest {n}": checks.essay(n) for n in range(6)})
    checks.check(assignment)
    assert texts(visit(client, "submission", work["Ann"]), ".prose .number") == ["1", "2", "1"]
