"""The few array idioms that the engine is built from."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Array = NDArray[Any]
T = TypeVar("T")
R = TypeVar("R")
H = TypeVar("H", bound=Hashable)

MIX = np.uint64(0x9E3779B97F4A7C15)  # odd, with well-spread bits: multiplying by it loses nothing and scatters
THREADS = min(4, os.cpu_count() or 1)  # NumPy releases the GIL; past a few threads, memory is the limit


def in_threads(function: Callable[[T], R], items: Iterable[T], fewest: int = 2) -> list[R]:
    """With under `fewest` items, they are done in turn: threads that hand the GIL to and fro slow a small job down."""
    items = list(items)
    if len(items) < fewest:
        return [function(item) for item in items]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(function, items))


_thread_pools = cache(ThreadpoolController)  # finding the loaded libraries is the slow part


def one_blas_thread() -> AbstractContextManager[object]:
    return _thread_pools().limit(limits=1, user_api="blas")


def at_once(one: Callable[[], T], other: Callable[[], R], *, worthwhile: bool = True) -> tuple[T, R]:
    if not worthwhile:
        return one(), other()
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(one)
        second = other()
        return first.result(), second


def batches(sizes: Array, budget: int) -> Iterator[slice]:
    """Consecutive items whose sizes add up to about `budget`."""
    bounds = np.flatnonzero(changes((np.cumsum(sizes) - sizes) // budget))
    return (slice(start, end) for start, end in pairwise([*bounds.tolist(), len(sizes)]))


def in_batches(items: Iterable[T], size: Callable[[T], int], budget: int) -> Iterator[list[T]]:
    """As `batches`, for items that arrive one by one."""
    batch, used = [], 0
    for item in items:
        batch.append(item)
        if (used := used + size(item)) >= budget:
            yield batch
            batch, used = [], 0
    if batch:
        yield batch


def changes(values: Array) -> Array:
    """True where a run of equal values begins."""
    result = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=result[1:])
    return result


def runs(begins: Array) -> tuple[Array, Array]:
    """The start and the length of each run, given where runs begin."""
    starts = np.flatnonzero(begins)
    lengths = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1:] = len(begins) - starts[-1:]
    return starts, lengths


def stretches(mask: Array) -> tuple[Array, Array]:
    """The start and the end of each stretch of True."""
    padded = np.concatenate([[False], mask, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    return edges[::2], edges[1::2]


def ranges(starts: Array, lengths: Array) -> Array:
    """Every index of every range, one range after another."""
    indexes: Array = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    indexes += np.arange(len(indexes), dtype=indexes.dtype)
    return indexes


def tally(values: Array) -> tuple[Array, Array]:
    """The distinct values in order, and how often each occurs."""
    values = np.sort(values)
    starts, counts = runs(changes(values))
    return values.take(starts), counts


def group(hashes: Array) -> tuple[Array, Array]:
    """Bring equal hashes together: their indexes, rising within a group, and where each group begins.

    The index rides in the low bits of the hash, since a plain sort is several times as fast as `argsort`.
    `hashes` is overwritten.
    """
    bits = np.uint64(len(hashes).bit_length())
    low = (np.uint64(1) << bits) - np.uint64(1)
    hashes &= ~low
    hashes |= np.arange(len(hashes), dtype=np.uint32)
    hashes.sort()
    order = hashes.astype(np.uint32)
    order &= np.uint32(low)
    hashes >>= bits
    return order.view(np.int32), changes(hashes)


def only_repeated(order: Array, begins: Array) -> tuple[Array, Array]:
    """What `group` gives, without the groups of one."""
    repeated = ~begins
    repeated[:-1] |= repeated[1:]
    at = np.flatnonzero(repeated)
    return order.take(at), begins.take(at)


def number(hashes: Array) -> tuple[Array, Array, Array]:
    """Number the distinct hashes: each one's number, and for each number its first index and its count."""
    order, begins = group(hashes.copy())
    starts, lengths = runs(begins)
    numbers = np.empty(len(hashes), np.int32)
    numbers[order.astype(np.intp)] = np.repeat(np.arange(len(starts), dtype=np.int32), lengths)
    return numbers, order.take(starts), lengths


def combine(first: Array, *others: Array) -> Array:
    """One hash for each row of the given columns of whole numbers."""
    hashes = first.astype(np.uint64)
    hashes *= MIX
    for column in others:
        np.add(hashes, column, out=hashes, casting="unsafe", dtype=np.uint64)
        hashes *= MIX
    return hashes


def scramble(hashes: Array) -> Array:
    """Mix each hash's bits, so that `combine` can take hashes that are themselves polynomials in `MIX`."""
    mixed = (hashes ^ hashes >> np.uint64(31)) * MIX
    return mixed ^ mixed >> np.uint64(32)


def components(count: int, a: Array, b: Array) -> Array:
    """Each node's connected component, numbered in order of their first nodes. The edges join `a` to `b`.

    SciPy has this too, but loads all its linear algebra with it, which takes longer than checking a class.
    """
    roots = np.arange(count)
    while (roots[a] != roots[b]).any():
        np.minimum.at(roots, np.maximum(roots[a], roots[b]), np.minimum(roots[a], roots[b]))
        while (roots != (higher := roots[roots])).any():
            roots = higher
    return (np.cumsum(roots == np.arange(count)) - 1)[roots]


def joined_sets(edges: Iterable[tuple[H, H]]) -> list[list[H]]:
    """The connected components of anything. Both they and their members are in order of first mention."""
    numbers: dict[H, int] = {}
    ends = np.array([numbers.setdefault(end, len(numbers)) for edge in edges for end in edge], np.int64)
    found: dict[int, list[H]] = {}
    for member, component in zip(numbers, components(len(numbers), ends[::2], ends[1::2]).tolist(), strict=True):
        found.setdefault(component, []).append(member)
    return list(found.values())


def look_up(keys: Array, values: Array, wanted: Array, default: int) -> Array:
    """The value of each wanted key, where `keys` is sorted."""
    if not len(keys):
        return np.full(len(wanted), default)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[at] == wanted, values[at], default)
