from webapp.jobs import registry
from webapp.mail import notify

registry.add_periodic("weekly digest", notify.weekly_digest, registry.HOUR)
