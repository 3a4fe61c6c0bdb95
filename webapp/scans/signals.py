from django.dispatch import Signal

# The report of `scan` is now the one on show. Sent inside the transaction that stores it.
published = Signal()
