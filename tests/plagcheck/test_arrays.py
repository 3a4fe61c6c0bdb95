import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from plagcheck.arrays import components, joined_sets


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(0, 29)), max_size=40))
def test_components_are_numbered_as_scipy_numbers_them(edges):
    a, b = np.array(edges, int).reshape(-1, 2).T
    _, expected = connected_components(coo_array((np.ones(len(a)), (a, b)), shape=(30, 30)), directed=False)
    assert components(30, a, b).tolist() == expected.tolist()


def test_joined_sets_keep_the_order_of_first_mention():
    assert joined_sets(["zy", "aa", "bc", "cy"]) == [["z", "y", "b", "c"], ["a"]]
    assert joined_sets([]) == []
