from webapp.archive import libraries, upkeep
from webapp.jobs import registry

registry.add_periodic(upkeep.JOB, upkeep.keep_up, upkeep.EVERY_SECONDS)
registry.add_periodic(libraries.JOB, libraries.import_waiting, registry.MINUTE)
