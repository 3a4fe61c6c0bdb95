from django.urls import reverse

from plagcheck.reports.segments import segments
from plagcheck.sections import Content
from tests.support import checks
from tests.support.pages import by_name, parse, texts, visit, words
from webapp.audit.models import AuditEntry
from webapp.scans.highlight import highlighted

SHARED = checks.essay("shared", 70)


def marked(page, side, selector="mark"):
    return "".join(node.text() for node in page.css(f"#text-{side} {selector}"))


def two_alike(assignment, one=SHARED, other=SHARED):
    honest = {f"Honest {n}": checks.essay(n) for n in range(4)}
    alike = {"Ann": f"{checks.essay('a')}\n\n{one}", "Ben": f"{other}\n\n{checks.essay('b')}"}
    work = checks.add_work(assignment, honest | alike)
    checks.check(assignment)
    return work["Ann"], work["Ben"]


def test_the_passage_is_marked_with_one_number_on_both_sides_and_its_rare_terms_listed(client, assignment):
    page = visit(client, "pair", *two_alike(assignment))
    for side, other in ("ab", "ba"):
        assert marked(page, side).rstrip(".") == SHARED.rstrip(".")
        assert page.css_first(f"#{side}1").attributes["href"] == f"#{other}1"
        assert texts(page, ".terms bdi")[0].lower() in marked(page, side, ".term").lower()
    assert "used by 2 of 6" in words(page, ".terms")
    assert len(page.css(".strip path")) == 1


def test_either_order_in_the_address_gives_the_same_page_and_is_audited(client, assignment):
    ann, ben = two_alike(assignment)
    assert words(visit(client, "pair", ann, ben)) == words(visit(client, "pair", ben, ann))
    assert AuditEntry.objects.filter(details__page="pair").exists()


def test_words_that_differ_are_marked(client, assignment):
    changed = SHARED.split()
    changed[30] = "elephant"
    page = visit(client, "pair", *two_alike(assignment, other=" ".join(changed)))
    assert texts(page, "mark.differs[data-passage]") in (
        [SHARED.split()[30], "elephant"],
        ["elephant", SHARED.split()[30]],
    )


def test_text_set_aside_is_greyed_with_the_reason(client, assignment):
    quotation = checks.essay("quoted", 14)
    page = visit(client, "pair", *two_alike(assignment, one=f"{SHARED}\n\nShe wrote: “{quotation}”"))
    assert texts(page, ".why") == ["Quotation"]
    assert quotation[:-1] in words(page, ".prose .aside")


def test_setting_a_passage_aside_clears_the_flag_for_the_class(client, assignment):
    ann, ben = two_alike(assignment)
    form = visit(client, "pair", ann, ben, view="passages").css_first(".passages form")
    values = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}

    stale = client.post(form.attributes["action"], values | {"seen": "another text"}, follow=True)
    assert "has changed" in words(parse(stale), ".note.error")
    assert not assignment.submissions.templates()

    client.post(form.attributes["action"], values)
    checks.run_jobs()
    assert assignment.scans.current().get().flagged_count == 0
    assert set(texts(visit(client, "pair", ann, ben), ".why")) == {"Handed out"}


def test_next_steps_through_every_flagged_pair_and_no_other(client, scan):
    flagged = [pair.get_absolute_url() for pair in scan.pairs.filter(flagged=True).order_by("rank")]
    walked = flagged[:1]
    while link := parse(client.get(walked[-1])).css_first("a[rel=next]"):
        walked.append(link.attributes["href"])
    assert walked == flagged


def test_any_two_can_be_opened_though_the_report_does_not_keep_them(client, assignment):
    ann, ben = two_alike(assignment)
    assignment.scans.get().pairs.all().delete()
    beside = reverse("scans:beside", args=[assignment.pk])
    page = parse(client.get(beside, {"a": ann.pk, "b": ben.pk}, follow=True))
    assert "Not flagged" in words(page, ".summary")
    assert SHARED[:-1] in marked(page, "b")
    assert "Choose two different" in client.get(beside, {"a": ann.pk, "b": ann.pk}, follow=True).text


def test_a_text_that_changed_since_the_check_never_gets_the_old_highlights(client, assignment):
    ann, ben = two_alike(assignment)
    ben.documents.update(text=f"{checks.essay('new')}\n\n{SHARED}")
    page = visit(client, "pair", ann, ben)
    assert "since the last check" in words(page, ".summary")
    assert SHARED in words(page, ".prose") and not page.css("mark")
    assert not visit(client, "submission", ben).css(".prose mark")


def test_work_added_since_the_check_opens_unmarked(client, assignment):
    ann, _ = two_alike(assignment)
    page = visit(client, "pair", ann, checks.add_work(assignment, {"Late": SHARED})["Late"])
    assert "Not compared" in words(page, ".summary") and not page.css("mark")


def test_an_unread_submission_is_not_shown_as_nothing_matched(client, assignment):
    work = checks.add_work(assignment, {"Ann": SHARED, "Locked": ""})
    work["Locked"].documents.update(state="unread", reason="It needs a password.")
    checks.check(assignment)
    page = visit(client, "pair", work["Ann"], work["Locked"])
    assert "not compared" in words(page, ".summary")
    assert "%" not in words(page, ".pane header") and "Score" not in words(page, ".summary")


def test_paraphrase_is_shown_side_by_side_as_weaker_evidence(client, scan):
    pair = scan.pairs.get(rank=1)
    for passage in pair.evidence["passages"]:
        passage["kind"] = "paraphrase"
    pair.save()
    page = visit(client, "pair", pair.a, pair.b)
    assert "weaker evidence" in words(page, ".summary")
    assert len(page.css(".passages .prose")) == 2 * len(pair.evidence["passages"])
    assert page.css(".passages mark.paraphrase") and not page.css("mark.wording")


def test_the_page_says_when_the_two_were_flagged_on_another_assignment(client, course, assignment):
    two_alike(course.assignments.create(name="Last term's essay", paraphrase=False))
    assert "Last term's essay" in words(visit(client, "pair", *two_alike(assignment)), "#decision")


def test_a_reviewer_reads_the_pair_and_is_offered_nothing_else_of_the_course(client, assignment, scan, reviewer):
    work = by_name(assignment)
    client.force_login(reviewer)
    page = visit(client, "pair", work["Student 3"], work["Student 4"])
    assert marked(page, "a")
    assert not page.css('a[href^="/assignments"], a[href^="/submissions"], a[rel], form[action$="set-aside/"]')


def test_each_line_has_its_own_direction_and_answers_are_kept_apart():
    content = Content.of_answers([("One?", "English\nمرحبا"), ("Two?", ""), ("Three?", "Second")])
    html = highlighted(segments(content.text, sections=content.sections))
    assert '<p dir="auto">مرحبا</p>' in html
    assert "Two?" not in html and html.index("One?") < html.index("مرحبا") < html.index("Three?") < html.index("Second")
