"""Relative dates in English."""

import re
from datetime import date, timedelta
from typing import cast

from app.text.dates.calendar import (
    MONTHS,
    WEEKDAYS,
    Mention,
    Rule,
    Unit,
    When,
    coming,
    day_of_month,
    shifted,
    weekday_of,
)
from app.text.numerals import ENGLISH_NUMERAL, number

WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)}|mon|tues?|weds?|thu(?:rs?)?|fri|(?-i:Sat|Sun))"

_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
_DAYS = {
    "the day before yesterday": -2,
    "the day after tomorrow": 2,
    **dict.fromkeys(("yesterday", "yday", "last night"), -1),
    **dict.fromkeys(("today", "tonight", "tonite"), 0),
    **dict.fromkeys(("tomorrow", "tomorow", "tommorow", "tommorrow", "tmrw", "tmr", "tmw"), 1),
}
# "The last Friday of the month" and "the next week" count from something other than today.
_STEP = r"(?<!the )(?<!our )(?<!every )(?<!my )(?P<step>this coming|this past|last|this|next)"
_PART = "(?P<part>morning|afternoon|evening|night)"
_SPAN = rf"(?P<count>\d{{1,3}}|an?|{ENGLISH_NUMERAL}) (?P<unit>day|week|month|year)s?"
_HAS_PREPOSITION = re.compile(
    r"\b(?:on|in|by|from|until|till?|since|before|after|for|to|of|is|was|than|through|all) $", re.I
)
# "Refunds arrive in three days" is a rule, not a date.
_ONE_EVENT = re.compile(
    r"\b(?:will|going to|(?<!are )due|(?:am|is|are) \w+ing|(?:I|my) \w+|launch|deadline)\b"
    r"|'(?:ll|m|re) ",
    re.I,
)
_HABIT = re.compile(r"\b(?:every|each|always|usually|must|can|should|typically)\b", re.I)
_NAMES_IT = re.compile(r"(?:\b(?:called|named|titled|(?:song|film|movie|book) is) |[\"“‘])$", re.I)


def weekday_number(written: str) -> int:
    return [name[:3] for name in WEEKDAYS].index(written[:3].lower())


def written(mention: Mention) -> str:
    """The words to put in its place."""
    match, first = mention.match, mention.when.period.first
    preposition, words = {
        "day": ("on", str(first)),
        "weekend": ("on", f"the weekend of {first}"),
        "week": ("in", f"the week of {first}"),
        "month": ("in", f"{first:%Y-%m}"),
        "year": ("in", str(first.year)),
    }[mention.when.unit]
    is_night = match[0].lower().endswith(("night", "nite"))
    if part := "night" if is_night else match.groupdict().get("part"):
        words = f"the {part} of {words}"
    if not (_HAS_PREPOSITION.search(mention.before) or mention.after.startswith(("'s", "’s"))):
        words = f"{preposition} {words}"
    opens = match[0][0].isupper() and not mention.before.strip()
    return words[0].upper() + words[1:] if opens else words


def _step(match: re.Match[str]) -> int:
    return _STEPS[match["step"].lower()]


def _named_day(match: re.Match[str], today: date) -> When | None:
    before = match.string[max(0, match.start() - 12) : match.start()]
    capitalised_midway = match["name"].istitle() and re.search(r"[A-Za-z] $", before)
    if capitalised_midway or _NAMES_IT.search(before):
        return None
    return When("day", today + timedelta(days=_DAYS[match["name"].lower()]))


def _weekday(match: re.Match[str], today: date) -> When:
    weekday = weekday_number(match["weekday"])
    if match["step"].lower() == "next" or "week" in match[0].lower():
        return When("day", weekday_of(today, _step(match), weekday))
    return When("day", coming(today - timedelta(7 if _step(match) < 0 else 0), weekday))


def _day_of_month(match: re.Match[str], today: date) -> When:
    return When("day", day_of_month(shifted(today, _step(match), "month"), int(match["day"])))


def _named_month(match: re.Match[str], today: date) -> When:
    ahead = MONTHS.index(match["month"].lower()) + 1 - today.month
    if step := _step(match):
        ahead = -(-ahead % 12 or 12) if step < 0 else ahead % 12 or 12
    return When("month", shifted(today, ahead, "month"))


def _period(match: re.Match[str], today: date) -> When:
    unit = cast(Unit, match["unit"].lower())
    return When(unit, shifted(today, _step(match), unit))


def _span(match: re.Match[str], today: date) -> When | None:
    words, unit = match[0].lower(), cast(Unit, match["unit"].lower())
    around = match.string[max(0, match.start() - 200) : match.end() + 200]
    if words.startswith("in ") and (_HABIT.search(around) or not _ONE_EVENT.search(around)):
        return None
    count = 1 if match["count"].lower() in ("a", "an") else number(match["count"])
    day = shifted(today, -count if words.endswith("ago") else count, unit)
    return When("day" if unit == "week" else unit, day)


RULES: list[Rule] = [
    (re.compile(rf"(?<![\w./-]){pattern}(?![\w(/-]|\.\w)", re.I | re.A), rule)
    for pattern, rule in [
        (rf"{_SPAN} (?:ago|from (?:now|today)(?! on))", _span),
        (rf"in {_SPAN}(?:'? time)?(?! of| or)", _span),
        (rf"(?P<name>{'|'.join(_DAYS)})(?: {_PART})?", _named_day),
        (rf"this {_PART}", lambda _, today: When("day", today)),
        (rf"{WEEKDAY},? (?:of )?{_STEP} week", _weekday),
        (rf"{_STEP} (?:week,? (?:on )?)?{WEEKDAY}(?! of)", _weekday),
        (rf"the (?P<day>[12]?\d|3[01])(?:st|nd|rd|th) (?:of )?{_STEP} month", _day_of_month),
        (rf"{_STEP} (?P<month>(?-i:{'|'.join(map(str.title, MONTHS))}))", _named_month),
        (rf"{_STEP} (?P<unit>weekend|week|month|year)(?! of)", _period),
    ]
]
