import pytest
from django.urls import reverse

from tests.support import checks
from tests.support.essays import essay
from tests.support.pages import by_name, texts, visit, words
from tests.support.review import case_of, decide, seen
from tests.support.uploading import hand_in, table
from webapp.courses.models import Kind
from webapp.review import recording
from webapp.scans.exports import export_scan
from webapp.scans.rulings import Outcome
from webapp.scans.views import entries, report


def titles(client, assignment, **query):
    return [sorted_names(title) for title in texts(visit(client, "report", assignment, **query), ".entry h3")]


def sorted_names(title):
    return " and ".join(sorted(title.split(" and ")))


def test_the_first_screen_has_the_totals_and_a_group_is_one_entry(client, assignment, scan):
    page = visit(client, "report", assignment)
    assert texts(page, ".stat strong") == ["2", "8", "0", "0 of 2"]
    assert sorted(titles(client, assignment)) == ["A group of 3", "Student 1 and Student 2"]
    assert len(page.css(".entry details tbody tr")) == 3
    assert len(page.css(".clusters circle")) == 5
    assert sum(map(int, texts(page, "#histogram-table td"))) == 8


def test_what_was_not_compared_is_listed_with_the_reason_and_never_as_nothing_matched(client, assignment):
    work = checks.add_work(assignment, checks.class_texts() | {"Brief": "Yes, I agree.", "Locked": ""})
    work["Locked"].documents.update(state="unread", reason="It needs a password.")
    checks.check(assignment)

    unread, short = texts(visit(client, "report", assignment), "#not-compared li")
    assert unread == "Locked · Locked.txt It needs a password."
    assert short.startswith("Brief") and "too short" in short
    rows = texts(visit(client, "students", assignment, show="left"), "tbody tr")
    assert len(rows) == 2 and all("Not compared" in row and "%" not in row for row in rows)


@pytest.mark.parametrize(("size", "message"), [(1, "Too little to compare"), (2, "Nothing stands out")])
def test_a_tiny_honest_class_gets_a_plain_answer(client, assignment, size, message):
    checks.add_work(assignment, {f"Student {n}": checks.essay(n) for n in range(size)})
    checks.check(assignment)
    assert texts(visit(client, "report", assignment), ".empty h2") == [message]


def test_the_list_can_be_searched_filtered_sorted_and_paged(client, assignment, scan, monkeypatch):
    work = by_name(assignment)
    pair, group = "Student 1 and Student 2", "A group of 3"
    term = scan.pairs.between(work["Student 1"].pk, work["Student 2"].pk).get().top_terms[0]["term"]
    assignment.cases.filter(group=None).update(decision="no_concern")

    assert titles(client, assignment, q="STUDENT 4") == [group]
    assert titles(client, assignment, q=term) == [pair]
    assert titles(client, assignment, decision="no_concern") == [pair]
    assert titles(client, assignment, decision="open") == [group]
    assert titles(client, assignment, show="paraphrase") == []
    assert titles(client, assignment, sort="name") == [pair, group]
    assert len(titles(client, assignment, group=work["Student 5"].pk)) == 3
    assert pair not in titles(client, assignment, show="near")
    monkeypatch.setattr(report, "ENTRIES_A_PAGE", 1)
    assert titles(client, assignment, sort="name", page=2) == [group]


def test_an_unflagged_pair_is_found_by_a_rare_term_that_both_use_and_not_by_a_common_one(client, assignment):
    texts = {f"S{n}": f"{essay(n)} Walruses." for n in range(8)}
    texts["S0"] += " A zebra met a quagga. Zebra, quagga, zebra."
    texts["S1"] += " No quagga likes zebras, and zebras like no quagga."
    checks.add_work(assignment, texts)
    assert not checks.check(assignment).pairs.exclude(share_of_a=None)
    assert titles(client, assignment, show="near", q="Zebras") == ["S0 and S1"]
    assert titles(client, assignment, show="near", q="walruses") == []
    assert all("S5" in title for title in titles(client, assignment, show="near", q="s5"))


def test_unflagged_pairs_are_sorted_by_share_and_a_long_list_says_how_far(client, assignment, monkeypatch):
    common = essay("common", 12)
    checks.add_work(assignment, {f"S{n}": f"{essay(n, 200 + 90 * n)} {common * (n < 4)}" for n in range(12)})
    checks.check(assignment)
    page = visit(client, "report", assignment, show="near", sort="share")
    shares = [max(int(share[:-1]) for share in texts(entry, ".meter")) for entry in page.css(".entry")]
    assert shares == sorted(shares, reverse=True) and shares[0] > shares[-1] and "this long" not in words(page)
    monkeypatch.setattr(entries, "MOST_ALIGNED", 2)
    assert "this long" in words(visit(client, "report", assignment, show="near", sort="share"))


def test_nonsense_in_the_address_is_ignored(client, assignment, scan):
    nonsense = {"sort": "x", "show": "x", "score": "nan", "cosine": "7", "group": "x", "page": "-1", "q": "\0"}
    assert titles(client, assignment, **nonsense) == titles(client, assignment)


def test_a_threshold_is_previewed_and_keeping_it_flags_the_same(client, assignment, scan):
    cosine = round(min(scan.pairs.filter(flagged=True).values_list("cosine", flat=True)) + 0.3, 2)
    for score, cosine_from in ((1, cosine), (0.5, 0.03)):
        before = assignment.scans.count()
        previewed = titles(client, assignment, score=score, cosine=cosine_from)
        assert assignment.scans.count() == before

        values = {"score_threshold": score, "cosine_threshold": cosine_from}
        client.post(reverse("scans:adjust", args=[assignment.pk]), values)
        checks.run_jobs()
        assert titles(client, assignment) == previewed
    assert assignment.scans.last().flagged_count > scan.flagged_count


def test_common_text_is_shown_and_one_click_counts_it_as_copying(client, assignment):
    handout = checks.essay("handout", 56)
    checks.add_work(assignment, {f"Student {n}": f"{handout}\n\n{checks.essay(n)}" for n in range(10)})
    checks.check(assignment)
    page = visit(client, "report", assignment)
    assert handout[20:80] in words(page, ".common")
    assert "In 10 of 10 submissions" in words(page, ".common")
    assert not page.css(".entry")

    button = page.css_first("button[name=set_aside_common]")
    client.post(button.parent.attributes["action"], {"set_aside_common": button.attributes["value"]})
    checks.run_jobs()
    assert titles(client, assignment) == ["A group of 10"]
    assignment.refresh_from_db()
    assert assignment.settings.set_aside_quotations


def test_a_source_is_marked_as_one(client, assignment):
    checks.add_work(assignment, {f"Student {n}": checks.essay(n) for n in range(4)})
    checks.add_work(assignment, {"Leaked": checks.essay(1)}, Kind.SOURCE)
    checks.check(assignment)
    assert titles(client, assignment, show="sources") == ["Leaked and Student 1"]


def test_the_report_says_when_paraphrase_was_not_checked(client, assignment, scan, monkeypatch, tmp_path):
    assert "Paraphrase was not checked" in words(visit(client, "report", assignment))

    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    assignment.paraphrase = True
    assignment.save()
    checks.check(assignment)
    assert words(visit(client, "report", assignment)).lower().count("paraphrase was not checked") == 1


def test_by_student_shows_how_much_is_matched_and_by_whom(client, assignment, scan):
    page = visit(client, "students", assignment, q="student 3")
    assert sorted(texts(page, "tbody td a")) == ["Student 4", "Student 5"]
    assert 25 <= int(words(page, ".meter").rstrip("%")) <= 40
    assert len(visit(client, "students", assignment, show="flagged").css("tbody tr")) == 5
    assert texts(visit(client, "students", assignment, sort="name"), "tbody th a") == sorted(by_name(assignment))


def test_settings_are_validated_saved_and_can_go_back_to_the_defaults(client, assignment, scan):
    address = reverse("scans:settings", args=[assignment.pk])
    values = {"score_threshold": 0.7, "cosine_threshold": 0.9, "shortest_passage": 12, "weighting": "lucene"}
    assert "errorlist" in client.post(address, values | {"score_threshold": 0}).text
    assert client.post(reverse("scans:adjust", args=[assignment.pk]), {"weighting": "x"}).status_code == 400
    assert assignment.scans.count() == 1

    client.post(address, values)
    checks.run_jobs()
    used = assignment.scans.current().get().settings
    assert (used.score_threshold, used.weighting, used.set_aside_quotations) == (0.7, "lucene", False)

    client.post(address, {"defaults": ""})
    assignment.refresh_from_db()
    assert assignment.settings == scan.settings


def test_namesakes_are_told_apart_in_the_same_way_on_every_page(client, assignment, scan):
    one, other = (by_name(assignment)[f"Student {n}"] for n in (1, 2))
    assignment.submissions.filter(pk__in=[one.pk, other.pk]).update(name="Wei Chen")
    assert "Wei Chen and Wei Chen (2)" in titles(client, assignment)
    assert sorted_names(words(visit(client, "pair", one, other), "h1")) == "Wei Chen and Wei Chen (2)"
    assert words(visit(client, "submission", other), "h1") == "Wei Chen (2)"


def test_a_table_that_could_not_be_read_is_listed_until_it_has_been(client, assignment):
    rows = [["Name", "Why?"], ["Ann Lee", essay(1)], ["Bo Diaz", essay(2)]]
    hand_in(assignment, {"Period 2.csv": table(*rows, ["Cy Roe", "One", "cell too many"])})
    scan = checks.check(assignment)
    assert b"Left out: Period 2.csv. This table is damaged" in export_scan(scan, "json").content
    page = visit(client, "report", assignment)
    [listed] = texts(page, "#not-compared li")
    assert "Period 2.csv" in listed and "damaged" in listed and "Every file was read" not in words(page)

    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert "Period 2" not in words(visit(client, "report", assignment))

    hand_in(assignment, {"Period 2.csv": table(*rows)})
    checks.check(assignment)
    assert "Every file was read" in words(visit(client, "report", assignment))


def test_a_dismissed_referral_says_so_in_the_report_and_its_exports(client, assignment, scan, teacher, reviewer):
    decide(teacher, case_of(assignment))
    recording.close(reviewer, seen(case_of(assignment)), Outcome.DISMISSED)
    badges = texts(visit(client, "report", assignment), ".entry .badge")
    assert "Closed: dismissed" in badges and "Referred" not in badges
    assert export_scan(scan, "csv").content.count(b"Referred, dismissed") == 1
