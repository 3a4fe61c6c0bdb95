from tests.support.checks import add_work, check, essay


def test_a_sentence_is_found_word_for_word_in_an_assignment_and_in_its_course(api, assignment):
    sentence = " ".join(essay(1).split()[40:52])
    later = assignment.course.assignments.create(name="Essay 2", paraphrase=False)
    add_work(assignment, {"Ann Lee": essay(1), "Bo Chen": essay(2)})
    add_work(later, {"Cy Diaz": f"{essay(3)} {sentence}", "Di Eze": essay(4)})
    api("POST", f"/assignments/{assignment.pk}/search", {"query": sentence}, 409)
    check(assignment)
    check(later)

    best = api("POST", f"/assignments/{assignment.pk}/search", {"query": sentence, "weighting": "counts"})["items"][0]
    text = api("GET", f"/submissions/{best['submission']['id']}")["text"]
    assert (best["submission"]["name"], text[slice(*best["exact"])]) == ("Ann Lee", sentence.rstrip(".,"))
    assert sentence in best["snippet"] and best["cosine"] > 0

    path = f"/courses/{assignment.course_id}/search"
    hits = api("POST", path, {"query": sentence})["items"]
    exact = {(hit["assignment"]["name"], hit["submission"]["name"]) for hit in hits if hit["exact"]}
    assert exact == {("Essay 1", "Ann Lee"), ("Essay 2", "Cy Diaz")}
    limited = api("POST", path, {"query": sentence, "limit": 1})
    assert (limited["count"], limited["items"]) == (len(hits), hits[:1])
    api("POST", path, {"query": " "}, 422)


def test_submissions_are_found_by_a_name_in_any_spelling(api, assignment):
    add_work(assignment, {"Míra Okafor": essay(1), "Bo Chen": essay(2)})
    found = api("GET", f"/assignments/{assignment.pk}/submissions?q=OKAFOR,%20mira")["items"]
    assert [each["name"] for each in found] == ["Míra Okafor"]


def test_pairs_are_found_by_a_name_or_a_rare_term(api, assignment):
    texts = {f"S{n}": essay(n) for n in range(8)}
    add_work(assignment, texts | {"Ann Lee": f"{essay('x')} Quagga.", "Bo Chen": f"Quagga! {essay('x')}"})
    check(assignment)
    counts = {q: api("GET", f"/assignments/{assignment.pk}/pairs?q={q}")["count"] for q in ("chen", "quagga", "S1")}
    assert counts == {"chen": 1, "quagga": 1, "S1": 0}
