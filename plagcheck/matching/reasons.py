"""Say in plain words why a pair is worth a look."""

from plagcheck.matching.corpus import Corpus
from plagcheck.matching.results import RareTerm
from plagcheck.matching.wording import Shared
from plagcheck.messages import Message, percent

NOTABLE_TERMS = 3
CLASS_FROM = 10  # texts; among fewer, that nobody else uses a word says little


def wording_reasons(corpus: Corpus, shared: Shared, terms: list[RareTerm], cosine: float, a: int, b: int) -> list[str]:
    reasons: list[str] = []
    any_aside = any(corpus.own_words[text] < 0.98 * corpus.words.totals[text] for text in (a, b))
    if shared.passages:
        amount, others = _amount(shared, b >= corpus.class_size, any_aside), _others(shared, corpus.documents)
        reasons.append(Message("matching.two_sentences", first=amount, second=others) if others else amount)
    if cosine >= corpus.settings.cosine_threshold:
        reasons.append(Message("matching.same_words", cosine=cosine))
    alone = sum(term.used_by == 2 for term in terms)
    if reasons and alone >= NOTABLE_TERMS and corpus.documents >= CLASS_FROM:
        reasons.append(Message("matching.rare_terms", count=alone))
    return reasons


def _amount(shared: Shared, source: bool, any_aside: bool) -> Message:
    share = shared.share_of_a if source else max(shared.share_of_a, shared.share_of_b)
    return Message(
        ("matching.sourced" if source else "matching.shared") + "_beside_aside" * any_aside,
        share=percent(share),
        words=sum(passage.words for passage in shared.passages),
        count=len(shared.passages),
    )


def _others(shared: Shared, documents: int) -> Message | None:
    passages = shared.passages
    if others := max(passages, key=lambda passage: passage.words).classmates:
        return Message("matching.others_have_longest" if passages[1:] else "matching.others_have_it", count=others)
    if documents <= 2:
        return None
    if any(passage.classmates for passage in passages):
        return Message("matching.nobody_has_longest")
    return Message("matching.nobody_has_them", count=len(passages))
