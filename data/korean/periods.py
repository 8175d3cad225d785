"""Korean periods. The first day is not counted (민법 제157조)."""

from datetime import date, timedelta
from functools import cache

from dateutil.relativedelta import relativedelta

from data.korean.quantities import Unit

PERIODS = frozenset({Unit.DAYS, Unit.MONTHS, Unit.BUSINESS_DAYS, Unit.TRADING_DAYS})


def shifted(day: date, count: int, unit: Unit) -> date:
    """The day on which a period that runs from `day` ends. A negative count runs backwards."""
    if unit is Unit.DAYS:
        return day + timedelta(days=count)
    if unit is Unit.MONTHS:
        # From a month's last day the period starts on the 1st, and so ends on a last day.
        if count > 0:
            start = day + timedelta(days=1)
            end = start + relativedelta(months=count)
            return end if end.day < start.day else end - timedelta(days=1)
        return day + relativedelta(months=count)
    step = timedelta(days=1 if count > 0 else -1)
    for _ in range(abs(count)):
        day += step
        while not is_open(day, unit):
            day += step
    return day


def next_open_day(day: date) -> date:
    """A period that would end on a Saturday or a holiday runs on to this day (민법 제161조)."""
    while day.weekday() > 4 or day in _closed(day.year, Unit.DAYS):
        day += timedelta(days=1)
    return day


def is_open(day: date, unit: Unit) -> bool:
    return day.weekday() < 5 and day not in _closed(day.year, unit)


@cache
def _closed(year: int, unit: Unit) -> frozenset[date]:
    """Raises ValueError for a year whose holidays are unknown, rather than assume none."""
    import holidays  # slow to import, and an ingest never needs it

    if unit is Unit.TRADING_DAYS:
        closed = holidays.financial_holidays("XKRX", years=year)
    else:
        kinds = ("public", "bank") if unit is Unit.BUSINESS_DAYS else ("public",)
        closed = holidays.country_holidays("KR", years=year, categories=kinds)
    if not closed:
        raise ValueError(f"no holidays are known for {year}")
    return frozenset(closed)
