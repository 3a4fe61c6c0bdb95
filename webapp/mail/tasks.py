from webapp.jobs import registry
from webapp.mail import outbox
from webapp.mail.waking import SENDER

registry.add_periodic(SENDER, outbox.send_due, 15)
registry.add_periodic("prune emails", outbox.prune, registry.DAY)
