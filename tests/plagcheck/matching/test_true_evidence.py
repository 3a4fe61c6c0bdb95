"""What a pair is said to share is no more than it does."""

import json
from pathlib import Path

from plagcheck import compare
from plagcheck.matching.exact import find_phrase
from plagcheck.text.sentences import whole_sentences
from tests.support.engine import honest, set_aside, wording
from tests.support.essays import essay
from tests.support.model import needs_model

SAMPLES = Path(__file__).parents[3] / "benchmarks" / "samples"


@needs_model
def test_a_copied_paragraph_alone_is_not_called_paraphrase():
    topic = json.loads((SAMPLES / "short_answers.json").read_text(encoding="utf-8"))[0]
    texts = {f"Honest {number}": text for number, text in enumerate(topic["honest"])}
    for name in ("Honest 0", "Honest 1"):
        texts[name] += "\n\n" + topic["source"]
    pair = compare(texts).pairs[0]
    assert (pair.a, pair.b, pair.flagged) == ("Honest 0", "Honest 1", True)
    assert [passage.kind for passage in pair.passages] == ["wording"]
    assert "say the same thing" not in " ".join(pair.reasons)


def test_a_word_that_matches_by_chance_does_not_bring_its_sentence_into_a_passage():
    copied = "The armistice left every quarrel unsettled and every army under arms"
    text = f"My uncle kept bees and was fond of it. {copied}. And then we all went home for tea."
    start, end = whole_sentences(text, text.index("of it"), text.index(" then"))
    assert text[start:end] == copied


def test_nearly_all_is_never_called_all():
    text = essay(1, 600)
    pair = wording({"a": f"Well. {text}", "b": f"{text} Goodbye."}).pairs[0]
    assert pair.reasons[0].startswith("99% of one text")


def test_a_template_of_a_few_words_is_set_aside_where_it_is_whole():
    texts = honest(3) | {"a": f"{essay('a')} Nobody paid for the peace then.", "b": f"{essay('b')} Nobody paid for it."}
    report = wording(texts, templates=["Nobody paid for the peace then."])
    assert set_aside(report, texts, "a", "template") == ["Nobody paid for the peace then"]
    assert not report.texts["b"].set_aside


def test_a_phrase_is_found_whatever_its_capitals_and_line_breaks_but_not_across_texts():
    texts = ["It’s the\nEND, of it. It's the end of", "it's the end", "of it", "its the ends of it"]
    assert find_phrase("it's the end of", texts) == {0: (0, 16)}
    assert find_phrase("end", texts) == find_phrase("…", texts) == {}
