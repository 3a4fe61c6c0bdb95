"""What, within two programs' matched blocks, the other does not have."""

from collections.abc import Sequence

import numpy as np

from plagcheck.arrays import Array, ranges
from plagcheck.code.fingerprints import Program, fingerprinted
from plagcheck.code.tokens import COMMENT, NAME, tokenize
from plagcheck.matching.programs.tiling import tiles
from plagcheck.matching.results import Passage, Span
from plagcheck.sections import Content


def code_differences(a: Content, b: Content, passages: Sequence[Passage]) -> tuple[list[Span], list[Span]]:
    """Names, values and comments. A name that was changed throughout is no difference: it is a renaming."""
    if not passages:
        return [], []
    one, other = (program for programs, _ in fingerprinted([a, b]) for program in programs)
    matched = [_matched(one, other, passage) for passage in passages]
    return (
        _unmatched(a, [(p.a_start, p.a_end) for p in passages], one.starts[np.concatenate([i for i, _ in matched])]),
        _unmatched(b, [(p.b_start, p.b_end) for p in passages], other.starts[np.concatenate([j for _, j in matched])]),
    )


def _matched(a: Program, b: Program, passage: Passage) -> tuple[Array, Array]:
    in_a = np.arange(*np.searchsorted(a.starts, (passage.a_start, passage.a_end)))
    in_b = np.arange(*np.searchsorted(b.starts, (passage.b_start, passage.b_end)))
    code_a, code_b = in_a[a.roles[in_a] < COMMENT], in_b[b.roles[in_b] < COMMENT]
    first, second, lengths = tiles([a.shorts[code_a], a.longs[code_a]], [b.shorts[code_b], b.longs[code_b]])
    i, j = code_a[ranges(first, lengths)], code_b[ranges(second, lengths)]
    same = (a.roles[i] == NAME) | (a.hashes[i] == b.hashes[j])
    comment_a, comment_b = in_a[a.roles[in_a] == COMMENT], in_b[b.roles[in_b] == COMMENT]
    return (
        np.append(i[same], comment_a[np.isin(a.hashes[comment_a], b.hashes[comment_b])]),
        np.append(j[same], comment_b[np.isin(b.hashes[comment_b], a.hashes[comment_a])]),
    )


def _unmatched(content: Content, blocks: list[Span], matched_starts: Array) -> list[Span]:
    tokens = tokenize([content])
    first, after = np.searchsorted(tokens.starts, np.array(blocks)).T
    at = np.unique(ranges(first, after - first))
    at = at[(tokens.roles[at] >= NAME) & ~np.isin(tokens.starts[at], matched_starts)]
    return list(zip(tokens.starts[at].tolist(), tokens.ends[at].tolist(), strict=True))
