"""Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# `user` has removed documents from a library, and `submissions`, their copies in assignments, must go for good.
copies_unwanted = Signal()

# `assignments` may no longer show some work from another course, so their reports must go at once.
loans_ended = Signal()
