"""Say in plain words why a pair is worth a look."""

from plagcheck.matching.corpus import Corpus
from plagcheck.matching.results import RareTerm
from plagcheck.matching.wording import Shared

NOTABLE_TERMS = 3
CLASS_FROM = 10  # texts; among fewer, that nobody else uses a word says little


def wording_reasons(corpus: Corpus, shared: Shared, terms: list[RareTerm], cosine: float, a: int, b: int) -> list[str]:
    reasons = []
    any_aside = any(corpus.own_words[text] < 0.98 * corpus.words.totals[text] for text in (a, b))
    if shared.passages:
        reasons.append(_passages(shared, b >= corpus.class_size, any_aside) + _others(shared, corpus.documents))
    if cosine >= corpus.settings.cosine_threshold:
        reasons.append(f"They use nearly the same words in the same proportions (cosine {cosine:.2f}).")
    alone = sum(term.used_by == 2 for term in terms)
    if reasons and alone >= NOTABLE_TERMS and corpus.documents >= CLASS_FROM:
        reasons.append(f"They share at least {alone} words or phrases that nobody else uses.")
    return reasons


def _passages(shared: Shared, source: bool, any_aside: bool) -> str:
    count, words = len(shared.passages), sum(passage.words for passage in shared.passages)
    where = f"in {count} passages" if count > 1 else "in one passage"
    share = shared.share_of_a if source else max(shared.share_of_a, shared.share_of_b)
    percent = f"{share:.0%}" if share >= 0.01 else "Under 1%"
    texts = "the submission also appears in the source" if source else "one text also appears in the other"
    texts += ", leaving out what was set aside" * any_aside
    return f"{percent} of {texts}: {words:,} matching words {where}."


def _others(shared: Shared, documents: int) -> str:
    others = max(shared.passages, key=lambda passage: passage.words).classmates
    which = "this passage" if len(shared.passages) == 1 else "the longest"
    if others:
        return f" {others:,} other {'text has' if others == 1 else 'texts have'} all or much of {which}."
    if documents <= 2:
        return ""
    alone = len(shared.passages) > 1 and not any(passage.classmates for passage in shared.passages)
    return f" Nobody else in the class has {'these passages' if alone else which}."
