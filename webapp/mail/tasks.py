import logging

from webapp.celery import app

logger = logging.getLogger(__name__)


@app.task(ignore_result=True)  # type: ignore[untyped-decorator]
def send_due() -> None:
    from webapp.mail import outbox  # imports the modules that queue emails, which import this one

    outbox.send_due()


def wake_sender() -> None:
    """Ask a worker to send now. If the message is lost, the periodic sweep sends a little later."""
    try:
        send_due.apply_async(retry=False)
    except Exception as error:  # each broker has its own errors, and none may fail the caller
        logger.warning("Email waits for the next sweep: the broker gave %s", type(error).__name__)
