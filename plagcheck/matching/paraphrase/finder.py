"""Find texts that say the same things in different words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from plagcheck.matching.paraphrase import scoring
from plagcheck.matching.paraphrase.embedding import Embedding
from plagcheck.matching.paraphrase.measures import measure, shared
from plagcheck.matching.paraphrase.parts import split_parts
from plagcheck.matching.paraphrase.shortlist import Allowed, shortlist
from plagcheck.matching.paraphrase.space import Space
from plagcheck.matching.results import Passage, Span

NEAR_MISS = 0.25


@dataclass(frozen=True)
class Rewording:
    a: int  # the lower index
    b: int
    score: float  # from 0 to 1, and flagged from one half
    passages: list[Passage]
    reason: str


def find_rewordings(
    texts: Sequence[str],
    embeddings: Sequence[Embedding],
    set_aside: Sequence[Sequence[Span]],
    class_size: int,
    allowed: Allowed,
    copied: Sequence[tuple[int, int]],
    templates: Sequence[str],
) -> list[Rewording]:
    """Flagged pairs and near misses, best first. `texts[class_size:]` are sources."""
    order = sorted(range(len(texts)), key=lambda text: (text >= class_size, embeddings[text].digest))
    parts = [part for text in order for part in split_parts(text, texts[text], embeddings[text], set_aside[text])]
    class_parts = sum(part.owner < class_size for part in parts)
    if not class_parts or len(parts) < 2:
        return []
    space = Space(parts, class_parts)
    near = defaultdict(dict)
    for p, q in shortlist(parts, class_parts, space, allowed).tolist():
        near[p][q] = near[q][p] = measure(
            space.sentences(p) @ space.sentences(q).T,
            space.phrases(p) @ space.phrases(q).T,
            shared(parts[p].word_pairs, parts[q].word_pairs),
        )
    linked = {*copied, *((b, a) for a, b in copied)}

    def usual(p: int, q: int) -> float:
        rivals = [r for r in near[p] if r != q and not {(parts[r].owner, parts[x].owner) for x in (p, q)} & linked]
        return scoring.usual([scoring.likeness(near[p][r]) for r in rivals])

    found = {}
    for p, q in [(p, q) for p in near for q in near[p] if parts[p].owner < parts[q].owner]:
        score = scoring.score(scoring.lead(near[p][q], (usual(p, q) + usual(q, p)) / 2))
        pair = parts[p].owner, parts[q].owner
        if score >= NEAR_MISS and (pair not in found or score > found[pair].score):
            similarity = space.sentences(p) @ space.sentences(q).T
            i, j = linear_sum_assignment(similarity.clip(0.2), maximize=True)
            spans = np.hstack([parts[p].spans[i], parts[q].spans[j]])[similarity[i, j] > 0.2].tolist()
            if len(spans) >= 3:
                passages = [Passage(*span, kind="paraphrase") for span in spans]
                reason = f"{len(spans)} of {min(similarity.shape)} sentences say the same thing."
                found[pair] = Rewording(*pair, score, passages, reason)
    return sorted(found.values(), key=lambda rewording: (-rewording.score, rewording.a, rewording.b))
