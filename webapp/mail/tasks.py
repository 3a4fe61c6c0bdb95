from webapp.jobs import registry
from webapp.mail import outbox

registry.add_periodic(outbox.SENDER, outbox.send_due, 15)
registry.add_periodic("prune emails", outbox.prune, registry.DAY)
