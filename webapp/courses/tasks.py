from webapp.courses import shredding, uploads
from webapp.jobs import registry

registry.add_periodic("shred", shredding.shred, registry.MINUTE)
registry.add_periodic("discard abandoned uploads", uploads.discard_abandoned, registry.HOUR)
