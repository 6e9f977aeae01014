"""The days that standings are taken over."""

import datetime
from typing import NamedTuple


class Period(NamedTuple):
    """Both ends belong to it. With neither, it is all time."""

    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def of_year(cls, year: int) -> "Period":
        return cls(datetime.date(year, 1, 1), datetime.date(year, 12, 31))

    def holds(self, date: datetime.date | None) -> bool:
        if date is None:
            return self == Period()
        return (self.since or date) <= date <= (self.until or date)
