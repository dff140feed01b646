"""Relative dates in Chinese, simplified or traditional."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from itertools import accumulate

import rjieba

from app.text.dates.calendar import CHINESE_WEEKDAYS, months_from, weekday_of
from app.text.numerals import CHINESE_NUMERAL, number

_STEPS = {"上上": -2, "上": -1, "这": 0, "這": 0, "本": 0, "下": 1, "下下": 2}
_OFFSETS = {"大前": -3, "前": -2, "昨": -1, "去": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_PARTS = {"早": "早上", "晚": "晚上"}
_STEP = "(?P<step>上上|下下|[上下这這本])[个個]?"
_WEEK = "(?:[周週]|星期|礼拜|禮拜)"
_COUNT = rf"(?:\d{{1,3}}|{CHINESE_NUMERAL}{{1,3}})"
# "三十天后过期" is a rule, not a date.
_ONE_EVENT = re.compile("我|将|將|就要|定在|打算|计划|計劃")
_HABIT = re.compile("每|都|一律|自动|自動|必须|必須|过期|過期|失效|一般|通常")
_PADDING = re.compile(
    r"(?:(?<=[\s，。；：、（])|^)\0|(?<=[年周末上时])\0(?!\d)|\0(?=[\s，。；：、！？）]|$)"
)


def resolve(text: str, today: date) -> str:
    for pattern, rule in _RULES:
        matches = list(pattern.finditer(text))
        # 说明天气 and 线下周会 hold the characters of a date, but not as words.
        starts = {0, *accumulate(map(len, rjieba.cut(text)))} if matches else set()
        for match in reversed(matches):
            if match.start() in starts and (dated := rule(match, today)):
                text = f"{text[: match.start()]}\0{dated}\0{text[match.end() :]}"
        if matches:
            text = _PADDING.sub("", text.replace("\0\0", "\0")).replace("\0", " ")
    return text


def _offset(match: re.Match[str]) -> int:
    return _OFFSETS[match["name"].replace("後", "后")]


def _named_day(match: re.Match[str], today: date) -> str:
    day = today + timedelta(days=_offset(match))
    return f"{day} {_PARTS[match['part']]}" if match["part"] else str(day)


def _week(match: re.Match[str], today: date) -> str:
    step, day = _STEPS[match["step"]], match["day"]
    if day in CHINESE_WEEKDAYS:
        return str(weekday_of(today, step, CHINESE_WEEKDAYS[day]))
    return f"{weekday_of(today, step, 5)} 那个周末" if day else f"{weekday_of(today, step, 0)} 那周"


def _month(match: re.Match[str], today: date) -> str:
    month = f"{months_from(today, _STEPS[match['step']]):%Y-%m}"
    return f"{month}-{number(match['day']):02}" if match["day"] else month


def _year(match: re.Match[str], today: date) -> str | None:
    is_age = re.match(rf" ?{_COUNT} ?[岁歲]", match.string[match.end() :])
    year = today.year + _offset(match)
    return f"{year} 年时" if is_age else f"{year} 年"


def _span(match: re.Match[str], today: date) -> str | None:
    ahead = match["way"] != "前"
    if _HABIT.search(match.string) or not _ONE_EVENT.search(match.string):
        return None
    count = number(match["count"]) * (1 if ahead else -1)
    if match["unit"] == "年":
        return f"{today.year + count} 年"
    if match["unit"].endswith("月"):
        return f"{months_from(today, count):%Y-%m}"
    return str(today + timedelta(days=count if match["unit"] == "天" else 7 * count))


_RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str], date], str | None]]] = [
    (re.compile(pattern), rule)
    for pattern, rule in [
        (
            "(?P<name>大?[前后後](?=天)|[昨今明])"
            "(?:天(?!性|免疫|形成|养成)|日(?!头条|頭條|方舟)|儿个?|(?P<part>[早晚])上?)",
            _named_day,
        ),
        (
            rf"(?<![每线線]){_STEP}{_WEEK}(?![期边邊围圍年报報会會])(?P<day>[一二三四五六日天末](?![起直定共般]))?",
            _week,
        ),
        (rf"(?<!每){_STEP}月(?![饼餅球亮])(?:的? ?(?P<day>{_COUNT}) ?[号號日])?", _month),
        ("(?P<name>[前去今明后後])年(?![度级級轻輕会會])", _year),
        (
            rf"(?<![\d第])(?P<count>{_COUNT}) ?(?P<unit>天|[个個]?{_WEEK}|[个個]月|年)"
            "[以之]?(?P<way>[前后後])",
            _span,
        ),
    ]
]
