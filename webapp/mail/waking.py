from webapp.jobs import queue

SENDER = "send emails"


def wake_sender() -> None:
    queue.hasten(SENDER)
