"""When something temporary ends, by the words that it was said in."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple, cast

from app.text.dates import chinese, english
from app.text.dates.calendar import (
    Mention,
    Period,
    Rule,
    Unit,
    When,
    day_of_month,
    mentions,
    shifted,
)
from app.text.dates.periods import (
    CALENDAR_RULES,
    CHINESE_WEEKDAY,
    MONTH,
    calendar_date,
    coming_weekday,
    in_years,
    is_calendar_date,
)
from app.text.dates.relative import RELATIVE_RULES
from app.text.normalize import fold
from app.text.numerals import ENGLISH_NUMERAL, number

# A date without a year that lies less far back than this is past, not next year's.
_RECENT = timedelta(45)
_UNTIL = r"\b(?:until|un?till?|till?|through|thru|to|ends?|expires?)"
_ENDS_BEFORE = re.compile(rf"(?:{_UNTIL}(?: (?:at least|about|the|end|of|on|in))* |[到至] ?)$")
_ENDS_AFTER = re.compile(" ?[底末]?(?:[之以]?前|[为為截]止|[结結]束|到期|才)")
_STARTS_BEFORE = re.compile(
    r"(?:\b(?:from|starting|starts?|since|as of)(?: on| in| the)? |[从從] ?)$"
)
_STARTS_AFTER = re.compile(" ?(?:起|[开開]始)")

_VAGUE_COUNTS = {"a": 1, "an": 1, "another": 1, "next": 1, "couple": 2, "few": 4, "several": 5}
_DURATION = re.compile(
    rf"\b(?P<count>\d{{1,3}}|{ENGLISH_NUMERAL}|{'|'.join(_VAGUE_COUNTS)})(?: of| more)?[ -]"
    r"(?P<unit>day|night|week|fortnight|month|year)s?\b(?! ago|[ -]old| pregnant| now| a )"
)
_CHINESE_DURATION = re.compile(
    rf"(?<![\d第每])(?P<count>{chinese.COUNT}|[几幾半俩])(?:个?多)? ?(?P<half>个半)?"
    rf"(?:{chinese.UNIT}|(?<=[半俩多])月)(?![以之]?前|了|[一二两三]次)"
)
_STILL_TO_RUN = re.compile(
    rf"\bfor (?:the next|the coming|another)\b"
    rf"|(?:接下[来來]|未[来來]|往[后後])的?(?:{chinese.COUNT}|[几幾半])"
    rf"|[这這][两兩几幾俩半][个個]?(?:天|月|{chinese.WEEK})"
)
_LOOKS_BACK = re.compile(
    r"(?:\b(?:past|last|every|per|once|twice|times|days|hours|been\b[^,.]*for(?! the next))"
    r"|[过過]去|已[经經].{0,4}) ?$"
)
_FOR_A_WHILE = re.compile(
    r"\b(?:the (?:next|coming) (?:\w+ ){0,3}(?:day|week|month|fortnight)s?|(?:this|all) week)\b"
    r"|接下[来來]|未[来來]|[这這本](?:[两兩几幾]?个?[周週天]|个?月|星期)"
)
_MAY_LIMIT = re.compile(rf"{_FOR_A_WHILE.pattern}|\b(?:un)?till?\b|\bthr(?:u|ough)\b|[到至前止]")


class Ending(NamedTuple):
    last_day: date
    is_stated: bool
    """It is said to be the end, as in "until Friday", and is not only a date ahead."""


def ending(text: str, today: date) -> Ending | None:
    """None if the text names no day ahead and no length of time."""
    folded = fold(text)
    ahead = [
        (mention, period)
        for mention in mentions(_RULES, folded, today)
        if (period := _next_period(mention, today)) and period.last >= today
    ]
    if ends := [period.last for mention, period in ahead if _is_end(mention)]:
        return Ending(max(ends), is_stated=True)
    days = [period.first for mention, period in ahead if mention.when.unit == "day"]
    starts = [period.first for mention, period in ahead if _is_start(mention)]
    for mention, _ in ahead:
        folded = folded.replace(mention.match[0], " ")
    others = [period.last for mention, period in ahead if not _is_start(mention)]
    with suppress(ValueError, OverflowError):  # It would lie outside the calendar.
        if last := _after_duration(folded, max(today, min(starts or days or [today]))):
            others.append(last)
    return Ending(max(others), bool(_STILL_TO_RUN.search(folded))) if others else None


def temporary_until(text: str, today: date) -> date | None:
    """The last day, only if the words themselves say that something holds for a while."""
    found = ending(text, today) if _MAY_LIMIT.search(folded := fold(text)) else None
    return found.last_day if found and (found.is_stated or _FOR_A_WHILE.search(folded)) else None


def _is_end(mention: Mention) -> bool:
    # "Moved to Friday" names no end; "from Monday to Friday" does.
    is_moved = mention.before.endswith(" to ") and not re.search(r"\b(?:from|up) ", mention.before)
    is_moved = is_moved or bool(re.search("[改挪调調推延定]到 ?$", mention.before))
    return not is_moved and bool(
        _ENDS_BEFORE.search(mention.before)
        or re.match(_UNTIL, mention.match[0])
        or _ENDS_BEFORE.search(mention.before + "of ")
        or _ENDS_AFTER.match(mention.after)
    )


def _is_start(mention: Mention) -> bool:
    return bool(_STARTS_BEFORE.search(mention.before) or _STARTS_AFTER.match(mention.after))


def _next_period(mention: Mention, today: date) -> Period | None:
    # As `absolute_dates` writes a week.
    if mention.before.endswith(("week of ", "weekend of ")) or mention.after.startswith(" 那"):
        return When("week", mention.when.day).period
    if not is_calendar_date(mention):
        return mention.when.period
    earliest = today if _is_end(mention) else today - _RECENT
    periods = in_years(mention, range(today.year - 1, today.year + 2))
    return next((period for period in periods if period.last >= earliest), None)


def _after_duration(folded: str, start: date) -> date | None:
    for match in (*_DURATION.finditer(folded), *_CHINESE_DURATION.finditer(folded)):
        if _LOOKS_BACK.search(folded[max(0, match.start() - 60) : match.start()]):
            continue
        count, written = match["count"], match["unit"] or "月"
        unit = _english_unit(written) if written.isascii() else chinese.unit_of(written)
        if count == "半":
            return start + (shifted(start, 1, unit) - start) / 2
        times = {**_VAGUE_COUNTS, "几": 4, "幾": 4, "俩": 2}.get(count) or number(count)
        half = timedelta(15 if match.groupdict().get("half") else 0)
        return shifted(start, times * (2 if written == "fortnight" else 1), unit) + half
    return None


def _english_unit(written: str) -> Unit:
    return cast(Unit, {"night": "day", "fortnight": "week"}.get(written, written))


def _coming_day_of_month(match: re.Match[str], today: date) -> When:
    day = number(match["day"])
    return When("day", day_of_month(shifted(today, day < today.day, "month"), day))


def _current(match: re.Match[str], today: date) -> When:
    if (name := match["unit"]) in ("quarter", "季度"):
        return When("month", shifted(today, -today.month % 3, "month"))
    unit = cast(Unit, name) if name.isascii() else chinese.unit_of(name)
    return When(unit, today)


def _holiday(match: re.Match[str], today: date) -> When:
    days = (date(year, *_HOLIDAYS[match[0]]) for year in (today.year, today.year + 1))
    return When("day", next(day for day in days if day >= today))


# The Spring Festival moves; this is the latest that it falls.
_HOLIDAYS = {
    **dict.fromkeys(("christmas", "xmas", "圣诞"), (12, 25)),
    **dict.fromkeys(("new year", "元旦"), (1, 1)),
    **dict.fromkeys(("春节", "春節", "过年", "過年"), (2, 20)),
    **{"五一": (5, 5), "国庆": (10, 7), "双十一": (11, 11), "双11": (11, 11)},
}
_RULES: list[Rule] = [
    *RELATIVE_RULES,
    *CALENDAR_RULES,
    *(
        (re.compile(pattern), rule)
        for pattern, rule in [
            (rf"\b(?:until|till?|through|thru|to) {MONTH}", calendar_date),
            (rf"\b(?<!every ){english.WEEKDAY}\b", coming_weekday),
            (CHINESE_WEEKDAY, coming_weekday),
            (r"\b(?P<day>[12]?\d|3[01])(?:st|nd|rd|th)\b(?! floor)", _coming_day_of_month),
            (rf"(?<!\d)(?P<day>{chinese.COUNT}) ?[号號](?![线楼馆厅机店])", _coming_day_of_month),
            (
                r"\b(?:(?:end|rest) of(?: the)?|all|this) (?P<unit>week|month|quarter|year)\b",
                _current,
            ),
            (r"\bthe (?P<unit>weekend)\b", _current),
            ("(?P<unit>[周週月年]|季度)[底末内內]", _current),
            ("|".join(_HOLIDAYS), _holiday),
        ]
    ),
]
