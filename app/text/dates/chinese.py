"""Relative dates in Chinese, simplified or traditional."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from itertools import accumulate

import rjieba

from app.text.dates.calendar import (
    CHINESE_WEEKDAYS,
    Mention,
    Rule,
    Unit,
    When,
    day_of_month,
    shifted,
    weekday_of,
)
from app.text.numerals import CHINESE_NUMERAL, number

WEEK = "(?:[周週]|星期|礼拜|禮拜)"
COUNT = rf"(?:\d{{1,3}}|{CHINESE_NUMERAL}{{1,3}})"
UNIT = rf"(?P<unit>天|[个個]?{WEEK}|[个個]月|年)"

_STEPS = {"上上": -2, "上": -1, "这": 0, "這": 0, "本": 0, "下": 1, "下下": 2}
_OFFSETS = {"大前": -3, "前": -2, "昨": -1, "去": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_PARTS = {"早": " 早上", "晚": " 晚上"}
_STEP = "(?P<step>上上|下下|[上下这這本])[个個]?"
# "三十天后过期" is a rule, not a date.
_ONE_EVENT = re.compile("我|将|將|就要|定在|打算|计划|計劃")
_HABIT = re.compile("每|都|一律|自动|自動|必须|必須|过期|過期|失效|一般|通常")
_NEARBY_CHARS = 40


def unit_of(written: str) -> Unit:
    units: dict[str, Unit] = {"天": "day", "月": "month", "年": "year"}
    return units.get(written[-1], "week")


def written(mention: Mention) -> str:
    """The words to put in its place, with a space between digits and Chinese."""
    first = mention.when.period.first
    is_age = re.match(rf" ?{COUNT} ?[岁歲]", mention.after)
    words = {
        "day": f"{first}{_PARTS.get(mention.match.groupdict().get('part') or '', '')}",
        "weekend": f"{first} 那个周末",
        "week": f"{first} 那周",
        "month": f"{first:%Y-%m}",
        "year": f"{first.year} 年时" if is_age else f"{first.year} 年",
    }[mention.when.unit]
    following = mention.after[:1]
    spaced = following.isalnum() if words[-1].isdigit() else following.isdigit()
    return " " * mention.before[-1:].isalnum() + words + " " * spaced


def _as_words(
    rule: Callable[[re.Match[str], date], When | None],
) -> Callable[[re.Match[str], date], When | None]:
    """说明天气 and 线下周会 hold the characters of a date, but not as words."""

    def checked(match: re.Match[str], today: date) -> When | None:
        before = match.string[max(0, match.start() - _NEARBY_CHARS) : match.start()]
        nearby = before + match.string[match.start() : match.end() + _NEARBY_CHARS]
        # Left to guess at unknown words, the segmenter makes 我下 of 我下周二.
        starts = accumulate(map(len, rjieba.cut(nearby, False)), initial=0)
        is_name = before.endswith(("《", "「", "“", "叫"))
        return rule(match, today) if len(before) in starts and not is_name else None

    return checked


def _offset(match: re.Match[str]) -> int:
    return _OFFSETS[match["name"].replace("後", "后")]


def _week(match: re.Match[str], today: date) -> When:
    step, day = _STEPS[match["step"]], match["day"]
    if day in CHINESE_WEEKDAYS:
        return When("day", weekday_of(today, step, CHINESE_WEEKDAYS[day]))
    return When("weekend" if day else "week", shifted(today, step, "week"))


def _month(match: re.Match[str], today: date) -> When:
    month = shifted(today, _STEPS[match["step"]], "month")
    if match["day"]:
        return When("day", day_of_month(month, number(match["day"])))
    return When("month", month)


def _span(match: re.Match[str], today: date) -> When | None:
    around = match.string[max(0, match.start() - 200) : match.end() + 200]
    if _HABIT.search(around) or not _ONE_EVENT.search(around):
        return None
    unit, count = unit_of(match["unit"]), number(match["count"])
    day = shifted(today, -count if match["way"] == "前" else count, unit)
    return When("day" if unit == "week" else unit, day)


RULES: list[Rule] = [
    (re.compile(pattern), _as_words(rule))
    for pattern, rule in [
        (
            "(?P<name>大?[前后後](?=天)|[昨今明])"
            "(?:天(?!性|免疫|形成|养成)|日(?!头条|頭條|方舟)|儿(?![子女童])个?|(?P<part>[早晚])上?)",
            lambda match, today: When("day", today + timedelta(days=_offset(match))),
        ),
        (
            rf"(?<![每线線]){_STEP}{WEEK}(?![期边邊围圍年报報会會])"
            "(?P<day>[一二三四五六日天末](?!(?<=一)[起直定共般]))?",
            _week,
        ),
        (rf"(?<!每){_STEP}月(?![饼餅球亮])(?:的? ?(?P<day>{COUNT}) ?[号號日])?", _month),
        (
            "(?P<name>[前去今明后後])年(?![度级級轻輕会會])",
            lambda match, today: When("year", shifted(today, _offset(match), "year")),
        ),
        (rf"(?<![\d第])(?P<count>{COUNT}) ?{UNIT}[以之]?(?P<way>[前后後])", _span),
    ]
]
