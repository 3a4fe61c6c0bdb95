"""Each is sent inside the transaction that makes the change, so a receiver that raises undoes it."""

from django.dispatch import Signal

# `user` has changed what `assignment` compares, and its report is out of date.
outdated = Signal()

# The submission `old` is about to become part of `new`. A receiver returns True if it needs `old` to stay.
merging = Signal()

# Other columns were chosen for a table, and `submissions`, now without a row, are about to be deleted.
rows_lost = Signal()

# The student `new` is now the author of these `submissions`, in place of `old`, who may be about to be deleted.
author_replaced = Signal()
