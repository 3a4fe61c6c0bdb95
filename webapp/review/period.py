"""A span of days in the site's time zone, such as a term."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self

from dateutil.relativedelta import relativedelta
from django.db.models import Case as Switch
from django.db.models import Q, When
from django.utils import timezone

FIRST_DAY, LAST_DAY = date(1970, 1, 1), date(2199, 12, 31)
USUAL_MONTHS = 12
MOST_MONTHS = 36  # a longer period is counted by year


def midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(max(day, FIRST_DAY), time.min))


@dataclass(frozen=True)
class Period:
    since: date
    until: date  # its last day

    @classmethod
    def of(cls, since: date | None = None, until: date | None = None) -> Self:
        """By default, the twelve months that end today. Days in the wrong order are swapped."""
        since, until = (day and min(max(day, FIRST_DAY), LAST_DAY) for day in (since, until))
        until = until or max(timezone.localdate(), since or FIRST_DAY)
        since = since or until.replace(day=1) - relativedelta(months=USUAL_MONTHS - 1)
        return cls(min(since, until), max(since, until))

    @property
    def created(self) -> Q:
        return Q(created_at__gte=midnight(self.since), created_at__lt=midnight(self.until + timedelta(days=1)))

    @property
    def by_year(self) -> bool:
        return self.since + relativedelta(months=MOST_MONTHS, day=1) <= self.until

    def steps(self) -> list[date]:
        """The first day of each month or year that it touches."""
        step = relativedelta(years=1) if self.by_year else relativedelta(months=1)
        starts = [self.since.replace(month=1 if self.by_year else self.since.month, day=1)]
        while starts[-1] + step <= self.until:
            starts.append(starts[-1] + step)
        return starts

    def step_of(self, field: str) -> Switch:
        """The place in `steps` of a time. Not TruncMonth, for which SQLite calls back into Python on every row."""
        whens = [When(**{f"{field}__gte": midnight(start)}, then=place) for place, start in enumerate(self.steps())]
        return Switch(*reversed(whens))
