import pytest

from plagcheck.matching.paraphrase import Embedding, embed, embedding
from plagcheck.matching.paraphrase.choices import main_model, multilingual_model
from plagcheck.matching.paraphrase.embedding import embed_missing
from tests.support.model import needs_model

pytestmark = needs_model

TEXT = "The river rose all through the night, and nobody in the village could sleep. By morning the bridge was gone."
OTHER = "Prices doubled within a week, so that wages were spent on the day that they were paid."


@pytest.mark.parametrize("choice", [main_model(), multilingual_model()], ids=["main", "converted"])
def test_neither_other_texts_nor_threads_change_an_embedding(choice, monkeypatch):
    of_one_length = (TEXT.replace("river", word).replace("bridge", word) for word in ("water", "sun", "king"))
    among_others = embed([OTHER, TEXT, *of_one_length], choice=choice)[1]
    monkeypatch.setenv("PLAGCHECK_MODEL_THREADS", "1")

    assert embed([TEXT], choice=choice)[0].to_bytes() == among_others.to_bytes()


@pytest.mark.parametrize("change", [{"a": "\u0430", "o": "\u043e", "e": "\u0435"}, {"r": "r\u200b"}, {" ": "\n"}])
def test_disguised_letters_and_line_breaks_change_no_vector(change):
    plain, disguised = embed([TEXT, TEXT.translate(str.maketrans(change))])

    assert disguised.phrases.tobytes() == plain.phrases.tobytes()


@pytest.mark.parametrize("text", [TEXT, "", "Hi.", "\x00" * 40, "x" * 5000, "\ud800 half of an emoji was lost here"])
def test_any_text_can_be_embedded_stored_and_read_back(text):
    (made,) = embed([text])

    kept = Embedding.from_bytes(made.to_bytes())

    assert kept.to_bytes() == made.to_bytes()
    assert kept.sentences[:, 2].sum() == len(kept.phrases)
    same, other = embed_missing([text, text + " More."], [kept], None, main_model())
    assert same is kept and other is not kept


@pytest.mark.parametrize("length", [0, 10, 50, -1])
def test_a_cut_off_embedding_is_refused(length):
    with pytest.raises(ValueError, match="damaged"):
        Embedding.from_bytes(embed([TEXT])[0].to_bytes()[:length])


@pytest.mark.parametrize("characters", [1, 10_000])
def test_progress_counts_texts(characters, monkeypatch):
    monkeypatch.setattr(embedding, "BATCH_CHARACTERS", characters)
    calls = []

    embed([TEXT, OTHER, TEXT], lambda done, total: calls.append((done, total)))

    assert calls == [(1, 3), (2, 3), (3, 3)]
