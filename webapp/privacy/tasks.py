from webapp.jobs import registry
from webapp.privacy import retention

registry.add_periodic("retention", retention.run, registry.HOUR)
