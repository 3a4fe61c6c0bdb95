from django.dispatch import Signal

stopped_reviewing = Signal()  # with `admin` and `person`: deactivated, or now a teacher
