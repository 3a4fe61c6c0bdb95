"""The queue, the workers that take from it, and `serve`."""
