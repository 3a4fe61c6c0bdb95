"""Each text's nearest neighbours by cosine, a tile of the pairwise matrix at a time."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import THREADS, Array, batches, in_threads, one_blas_thread, tally
from plagcheck.matching.listing import NEAREST
from plagcheck.matching.pairing import Pairing, pack, unpack

TILE, LARGE_TILE = 512, 1024  # texts on each side of a tile: 1 or 4 MB of cosines
DENSE_FROM = 0.1  # a term in this share of the texts is quicker through BLAS than in a sparse product
MOST_DENSE = 64_000_000  # cells of the dense matrix, which bounds its memory
LARGE = 3500  # texts, from which scikit-learn's sparse product, on large tiles, saves enough to be worth loading


def nearest_pairs(vectors: csr_array, pairing: Pairing, count: int = NEAREST) -> Array:
    """The pairs of each class text with its nearest few that have any weighted term in common."""
    texts = np.flatnonzero(pairing.compared)
    tile, sparse_product = _tiling(len(texts))
    own, sources = (_deal(part, tile) for part in np.split(texts, [np.searchsorted(texts, pairing.class_size)]))
    tiles = own + sources
    dense, sparse = _split_terms(vectors, tiles)
    turned = [part.T.tocsr() for part in sparse]
    jobs = [(i, j) for i in range(len(own)) for j in range(i, len(tiles))]

    def search(share: list[tuple[int, int]]) -> tuple[Array, Array]:
        shape = pairing.class_size, count
        best, who = np.zeros(shape, np.float32), np.zeros(shape, np.int64)
        room = np.empty((2, tile * tile), np.float32)  # fresh memory for each tile would add a tenth to the time
        for i, j in share:
            rows, columns = len(tiles[i]), len(tiles[j])
            cosines, of_rare = room[:, : rows * columns].reshape(2, rows, columns)
            np.matmul(dense[i], dense[j].T, out=cosines)
            cosines += sparse_product(sparse[i], turned[j], of_rare)
            if pairing.authorship.nnz:
                cosines[pairing.same_author(tiles[i], tiles[j])] = 0
            if i == j:
                np.fill_diagonal(cosines, 0)
            elif j < len(own):
                _keep_nearest(cosines.T, tiles[j], tiles[i], best, who)
            _keep_nearest(cosines, tiles[i], tiles[j], best, who)
        return best, who

    # Our threads overlap the sparse product with the dense one, which the threads of BLAS cannot.
    with one_blas_thread():
        found = in_threads(search, [jobs[start::THREADS] for start in range(min(THREADS, len(jobs) or 1))])
    best, who = (np.hstack(parts) for parts in zip(*found, strict=True))
    order = np.lexsort((who, -best))[:, :count]
    best, who = np.take_along_axis(best, order, 1), np.take_along_axis(who, order, 1)
    return tally(pack(np.nonzero(best)[0], who[best > 0]))[0]


def _tiling(texts: int) -> tuple[int, Callable[[csr_array, csr_array, Array], Array]]:
    """The size of a tile, and its sparse product. Loading scikit-learn takes as long as checking 3,000 essays."""
    if texts < LARGE:
        return TILE, _summed_rows
    from sklearn.utils.sparsefuncs import sparse_matmul_to_dense

    return LARGE_TILE, sparse_matmul_to_dense


def _summed_rows(left: csr_array, right: csr_array, out: Array) -> Array:
    """`left @ right` as a dense array, which SciPy takes four times as long to reach by way of a sparse one."""
    rows = right[left.indices]
    rows.data *= np.repeat(left.data, np.diff(rows.indptr))
    terms = csr_array((rows.data, rows.indices, rows.indptr[left.indptr]), shape=out.shape)
    return terms.toarray(out=out)  # this adds up the entries of one cell


def _deal(texts: Array, tile: int) -> list[Array]:
    """Dealt like cards, each tile is a fair sample, so later tiles seldom have a nearer neighbour to offer."""
    count = -(-len(texts) // tile)
    return [texts[start::count] for start in range(count)]


def _split_terms(vectors: csr_array, tiles: list[Array]) -> tuple[list[Array], list[csr_array]]:
    """Each tile's frequent terms as a dense matrix, and the others that any two texts share as a sparse one."""
    df = np.bincount(vectors.indices, minlength=vectors.shape[1])
    frequent = np.flatnonzero(df >= max(2, DENSE_FROM * vectors.shape[0]))
    frequent = frequent[np.argsort(-df[frequent], kind="stable")[: MOST_DENSE // max(1, vectors.shape[0])]]
    df[frequent] = 0
    rare = np.flatnonzero(df >= 2)
    parts = (vectors[rows].astype(np.float32) for rows in tiles)
    split = [(part[:, frequent].toarray(), part[:, rare]) for part in parts]
    return [dense for dense, _ in split], [sparse for _, sparse in split]


def _keep_nearest(cosines: Array, rows: Array, columns: Array, best: Array, who: Array) -> None:
    """Fold a tile into `best` and `who`, each text's highest cosines so far and the texts that they are with."""
    improved = np.flatnonzero(cosines.max(axis=1) > best[rows].min(axis=1))
    cosines, rows, each = np.ascontiguousarray(cosines[improved]), rows[improved], np.arange(len(improved))
    for _ in range(best.shape[1]):
        top, weakest = cosines.argmax(axis=1), best[rows].argmin(axis=1)
        better = cosines[each, top] > best[rows, weakest]
        best[rows[better], weakest[better]] = cosines[each, top][better]
        who[rows[better], weakest[better]] = columns[top[better]]
        cosines[each, top] = 0


def cosines_of(vectors: csr_array, pairs: Array) -> Array:
    a, b = unpack(pairs)
    terms = np.diff(vectors.indptr)
    parts = batches(terms[a] + terms[b], 200_000)
    cosines = np.concatenate([[], *in_threads(lambda at: vectors[a[at]].multiply(vectors[b[at]]).sum(axis=1), parts)])
    return cosines.round(9).clip(0, 1)
