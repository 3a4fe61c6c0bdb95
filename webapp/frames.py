"""Room on Python's stack for Django's deep calls.

CPython keeps frames in blocks of 16 KB, and maps and unmaps a block each time that calls cross the edge of one. When a
template's loop happens to lie on an edge, its page takes up to twice as long.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse

P = ParamSpec("P")
T = TypeVar("T")

SLOTS = 2**16  # a frame of just over 512 KB gets a block of 1 MB, in which all the calls below it then fit


def in_one_block(function: Callable[P, T]) -> Callable[P, T]:
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        return function(*arguments, **keywords)

    call.__code__ = call.__code__.replace(co_stacksize=SLOTS)
    return call


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    return in_one_block(get_response)
