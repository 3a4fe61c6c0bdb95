"""Each is sent inside the transaction that makes the change, so a receiver that raises undoes it."""

from django.dispatch import Signal

# `user` has changed what `assignment` compares, and its report is out of date.
outdated = Signal()

# The submission `old` is about to become part of `new`.
merging = Signal()

# Other columns were chosen for a table, and `submissions`, now without a row, are about to be deleted.
rows_lost = Signal()
