"""Relative dates in English."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from app.text.dates.calendar import MONTHS, WEEKDAYS, months_from, weekday_of
from app.text.numerals import ENGLISH_NUMERAL, number

_STEPS = {"last": -1, "this": 0, "next": 1, "this coming": 1}
_DAYS = {
    "the day before yesterday": -2,
    "the day after tomorrow": 2,
    "yesterday": -1,
    "last night": -1,
    "today": 0,
    "tonight": 0,
    "tomorrow": 1,
}
# "The last Friday of the month" and "the next week" count from something other than today.
_STEP = r"(?<!the )(?<!our )(?<!every )(?<!my )(?P<step>this coming|last|this|next)"
_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})"
_SPAN = rf"(?P<count>\d{{1,3}}|an?|{ENGLISH_NUMERAL}) (?P<unit>day|week|month|year)s?"
_HAS_PREPOSITION = re.compile(
    r"\b(?:on|in|by|from|until|till|since|before|after|for|to|of|is|was|than|through) $", re.I
)
# "Refunds arrive in three days" is a rule, not a date.
_ONE_EVENT = re.compile(
    r"\b(?:will|going to|due|(?:am|is|are) \w+ing|(?:I|my) \w+|launch|deadline)\b|'(?:ll|m|re) ",
    re.I,
)
_HABIT = re.compile(r"\b(?:every|each|always|usually|must|can|should|typically)\b", re.I)

_Dated = tuple[str, str] | None  # a preposition and what follows it


def resolve(text: str, today: date) -> str:
    for pattern, rule in _RULES:
        for match in reversed(list(pattern.finditer(text))):
            if dated := rule(match, today):
                before, after = text[: match.start()], text[match.end() :]
                bare = _HAS_PREPOSITION.search(before[-12:]) or after.startswith(("'s", "’s"))
                written = dated[1] if bare else " ".join(dated)
                opens = match[0][0].isupper() and not before.strip()
                text = before + (written[0].upper() + written[1:] if opens else written) + after
    return text


def _named_day(match: re.Match[str], today: date) -> _Dated:
    name = match["name"].lower()
    day = today + timedelta(days=_DAYS[name])
    part = match["part"] or ("night" if name.endswith("night") else None)
    return "on", f"the {part} of {day}" if part else str(day)


def _weekday(match: re.Match[str], today: date) -> _Dated:
    weekday, step = WEEKDAYS.index(match["weekday"].lower()), match["step"].lower()
    if step == "next" or "week" in match[0].lower():
        return "on", str(weekday_of(today, _STEPS[step], weekday))
    if step == "last":
        return "on", str(today - timedelta(days=(today.weekday() - weekday) % 7 or 7))
    return "on", str(today + timedelta(days=(weekday - today.weekday()) % 7))


def _day_of_month(match: re.Match[str], today: date) -> _Dated:
    return "on", f"{months_from(today, _STEPS[match['step'].lower()]):%Y-%m}-{match['day']:0>2}"


def _named_month(match: re.Match[str], today: date) -> _Dated:
    ahead, step = MONTHS.index(match["month"].lower()) + 1 - today.month, match["step"].lower()
    if step != "this":
        ahead = -(-ahead % 12 or 12) if step == "last" else ahead % 12 or 12
    return "in", f"{months_from(today, ahead):%Y-%m}"


def _period(match: re.Match[str], today: date) -> _Dated:
    step = _STEPS[match["step"].lower()]
    match match["unit"].lower():
        case "weekend":
            return "on", f"the weekend of {weekday_of(today, step, 5)}"
        case "week":
            return "in", f"the week of {weekday_of(today, step, 0)}"
        case "month":
            return "in", f"{months_from(today, step):%Y-%m}"
    return "in", str(today.year + step)


def _span(match: re.Match[str], today: date) -> _Dated:
    written = match[0].lower()
    if written.startswith("in ") and (
        _HABIT.search(match.string) or not _ONE_EVENT.search(match.string)
    ):
        return None
    count = 1 if match["count"].lower() in ("a", "an") else number(match["count"])
    count *= -1 if written.endswith("ago") else 1
    match match["unit"].lower():
        case "year":
            return "in", str(today.year + count)
        case "month":
            return "in", f"{months_from(today, count):%Y-%m}"
        case "week":
            count *= 7
    return "on", str(today + timedelta(days=count))


_RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str], date], _Dated]]] = [
    (re.compile(rf"(?<![\w./-]){pattern}(?![\w(/-]|\.\w)", re.I | re.A), rule)
    for pattern, rule in [
        (rf"{_SPAN} (?:ago|from (?:now|today))", _span),
        (rf"in {_SPAN}(?:'? time)?(?! of| or)", _span),
        (rf"(?<!USA )(?P<name>{'|'.join(_DAYS)})(?: (?P<part>morning|evening|night))?", _named_day),
        (rf"{_WEEKDAY},? (?:of )?{_STEP} week", _weekday),
        (rf"{_STEP} (?:week,? (?:on )?)?{_WEEKDAY}(?! of)", _weekday),
        (rf"the (?P<day>[12]?\d|3[01])(?:st|nd|rd|th) (?:of )?{_STEP} month", _day_of_month),
        (rf"{_STEP} (?P<month>(?-i:{'|'.join(map(str.title, MONTHS))}))", _named_month),
        (rf"{_STEP} (?P<unit>weekend|week|month|year)(?! of)", _period),
    ]
]
