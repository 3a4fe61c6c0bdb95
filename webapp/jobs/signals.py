from django.dispatch import Signal

# `job` will not be tried again, for `cause`. Its owner's receiver deletes it.
gave_up = Signal()

# `serve` is about to take requests. A receiver may return a line for the console.
serving = Signal()
