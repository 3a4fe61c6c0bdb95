"""How an app gets an answer from one above it, which it may not import. News that needs no answer is a signal."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Hook(Generic[Arguments, Answer]):
    """Decorates a function that gives the signature, and the answer until an app above implements it."""

    def __init__(self, default: Callable[Arguments, Answer]) -> None:
        self._function = default

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return self._function(*args, **kwargs)

    def implement(self, function: Callable[Arguments, Answer]) -> None:
        self._function = function
