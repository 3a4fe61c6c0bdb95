from functools import partial

from django.core.management import call_command

from webapp.jobs import registry

registry.add_periodic("clear sessions", partial(call_command, "clearsessions"), registry.DAY)
