"""Pair off rows and columns one to one, with SciPy's solver."""

from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

import scipy

from plagcheck.arrays import Array


def paired_off(gains: Array) -> Array:
    """The cells with the highest sum, of which no two share a row or a column."""
    return gains[_solver().linear_sum_assignment(gains, maximize=True)]


@cache
def _solver() -> ModuleType:
    """Its own compiled module alone, since all of `scipy.optimize` takes longer to load than a class to compare."""
    spec = PathFinder.find_spec("_lsap", [str(Path(scipy.__file__).parent / "optimize")])
    if not (spec and spec.loader):  # the name is private, and may change
        return import_module("scipy.optimize")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
