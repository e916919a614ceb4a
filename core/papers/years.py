"""The year in a date, however a database, a spreadsheet or a person wrote it."""

import re
from datetime import date, timedelta
from functools import lru_cache

_FULL = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d(?:[0-3]\d(?:\d{6})?)?)?(?!\d)")
_THOUSANDS = re.compile(r"([12])[,.'’\s](\d{3})(?:[.,]0+)?")
_TIME = r"(?:[ T,]+\d\d?:\d\d.*)?"
_MONTH = r"[^\W\d]{3,10}\.?"
_TWO_DIGITS = re.compile(
    rf"(?:\d\d?([/.-])\d\d?\1|(?:\d\d?[-/. ]*)?{_MONTH}[-/ ]'?|{_MONTH} \d\d?, |['’])(?P<year>\d\d){_TIME}"
)
_SPREADSHEET_DAYS = re.compile(r"([2-4]\d|5[0-4])\d{3}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_UNIX_SECONDS = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_SECONDS_A_DAY = 86_400


def stated_year(text: str) -> int | None:
    """The year of a date that gives all its four digits.

    >>> stated_year("1st March 2019"), stated_year("20190304"), stated_year("2,019"), stated_year("Mar-19")
    (2019, 2019, 2019, None)
    """
    if separated := _THOUSANDS.fullmatch(text):
        text = separated[1] + separated[2]
    return int(found[1]) if (found := _FULL.search(text)) else None


def implied_year(text: str) -> int | None:
    """The likeliest year of a date that ends in two digits, or that counts days or seconds.

    >>> implied_year("03/04/19"), implied_year("Mar-98"), implied_year("43567"), implied_year("1552003200")
    (2019, 1998, 2019, 2019)
    """
    if short := _TWO_DIGITS.fullmatch(text):
        year = 2000 + int(short["year"])
        return year if year <= date.today().year + 1 else year - 100
    if _SPREADSHEET_DAYS.fullmatch(text):
        return (_SPREADSHEET_EPOCH + timedelta(int(text[:5]))).year
    if seconds := _UNIX_SECONDS.fullmatch(text):
        return (date(1970, 1, 1) + timedelta(int(seconds[1]) // _SECONDS_A_DAY)).year
    return None


@lru_cache(maxsize=4096)
def year_of(text: str) -> int | None:
    text = text.strip()
    return (implied_year(text) or stated_year(text)) if len(text) != 4 else stated_year(text)
