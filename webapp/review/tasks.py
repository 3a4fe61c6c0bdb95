from webapp.jobs import registry
from webapp.review import emails

registry.add_periodic("weekly digest", emails.weekly_digest, registry.HOUR)
