"""The exact values in a text, in one form whatever the language or spelling.

Embeddings barely tell 12 from 21 or Tuesday from Friday, so these are compared directly.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from app.text.dates.calendar import CHINESE_WEEKDAYS, MONTHS, WEEKDAYS
from app.text.numerals import CHINESE_NUMERAL, ENGLISH_NUMERAL, number


class Value(NamedTuple):
    kind: str
    amount: str


_DAY = 86_400
_SECONDS = {
    **dict.fromkeys(("ms", "millisecond", "毫秒"), Decimal("0.001")),
    **dict.fromkeys(("s", "sec", "second", "秒", "秒钟"), Decimal(1)),
    **dict.fromkeys(("min", "minute", "分钟"), Decimal(60)),
    **dict.fromkeys(("h", "hr", "hour", "小时", "钟头"), Decimal(3600)),
    **dict.fromkeys(("day", "dai", "night", "天"), Decimal(_DAY)),
    **dict.fromkeys(("week", "周", "星期", "礼拜"), Decimal(7 * _DAY)),
    **dict.fromkeys(("month", "个月"), Decimal(30 * _DAY)),
    **dict.fromkeys(("quarter", "季度"), Decimal(90 * _DAY)),
    **dict.fromkeys(("year", "年"), Decimal(360 * _DAY)),
}
_SCALES = {"k": 10**3, "thousand": 10**3, "千": 10**3, "万": 10**4, "million": 10**6, "亿": 10**8}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_TIME_UNIT = "|".join(sorted(_SECONDS, key=len, reverse=True))
_MEASURE = (
    "[个位人名次天周月年号日点分秒小岁楼层元块条台只件份页轮倍度米公斤折期级套张家间星季行字遍]"
)
_END = "(?![a-z])"


def _spelled(match: re.Match[str]) -> str:
    return f" {number(match[0])} "


# Applied in order, to bring every way of writing a number to digits.
_TO_DIGITS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"half an hour|半个?小时"), " 30 minutes "),
    (re.compile(r"half a year|半年"), " 6 months "),
    (re.compile(r"\b(?:a fortnight|fortnightly)\b"), " 2 weeks "),
    (re.compile(r"\b(?:noon|midday|midnight)\b"), " 12 "),
    (re.compile(r"\btwice\b|俩"), " 2 "),
    (re.compile(r"点半"), "点 30 "),
    (re.compile(r"点一刻"), "点 15 "),
    (re.compile(r"百分之|[一1] ?(?:次|回)|\bonce\b"), " "),
    (re.compile(r"(?<=\d),(?=\d{3})|(?<=\d):00\b"), ""),
    (
        re.compile(rf"(?<!per )(?<!a )(?<!\d )\b(?:{'|'.join(_ORDINALS)})\b"),
        lambda match: f" {_ORDINALS.index(match[0]) + 1} ",
    ),
    (re.compile(rf"\b{ENGLISH_NUMERAL}\b"), _spelled),
    (
        re.compile(
            rf"(?<![\d统唯同每这那])(?<!\d )(?:(?!千万|万一){CHINESE_NUMERAL}{{2,12}}"
            rf"|[二两三四五六七八九十](?={_MEASURE}|\W|$)"
            r"|一(?=个?(?:月|小时|星期|人|工作日)|[天周年楼层号分秒岁级]))"
        ),
        _spelled,
    ),
]
_WEEKDAY = re.compile(rf"\b({'|'.join(WEEKDAYS)})s?\b|(?:周|星期|礼拜)((?!一次)[一二三四五六日天])")
_MONTH = re.compile(
    rf"\b(?:{'|'.join(month for month in MONTHS if month != 'may')}"
    r"|(?:(?<=in )|(?<=\d )|(?<=of )|(?<=until ))may|may(?= \d))\b"
)
_PERIOD = re.compile(
    r"\b(?:every|each|per|(?:(?<=[^\W\d]s )|(?<=\d )|(?<=once ))an?) "
    r"(second|minute|hour|day|night|week|month|quarter|year)\b"
    r"|\b(hour|dai|night|week|month|quarter|year)ly\b"
    r"|[每按]个?(秒|分钟|小时|天|周|星期|月|季度|年)"
)
# The digits of "S3" or "eu-west-1" name something; they count nothing.
_CODE = re.compile(r"(?<![a-z\d])[a-z]{1,12}[-_]?\d[a-z\d]{0,20}(?:\.\d{1,6}){0,3}")
_HALF_DAY = re.compile(
    r"(morning|(?<=\d) ?am\b|上午|早上|凌晨)|afternoon|evening|(?<=\d) ?pm\b|下午|晚上"
)
_CLOCK = re.compile(r"(?<![\d:])(1[3-9]|2[0-3])(?=:\d\d| ?点)")
_QUANTITY = re.compile(
    rf"(?P<digits>\d{{1,40}}(?:\.\d{{1,12}}){{0,3}})(?:st|nd|rd|th)? *"
    rf"(?P<scale>(?:{'|'.join(_SCALES)}){_END})?"
    rf"[ -]*(?:个?(?P<time>{_TIME_UNIT})s?{_END}|(?P<size>[kmgt]b|k[mg]|[cm]m|m[gl]){_END})?"
)


def take_values(folded: str) -> tuple[tuple[Value, ...], str]:
    """The values in a folded, simplified text, and the text without them."""
    found: list[Value] = []

    def take(pattern: re.Pattern[str], read: Callable[[re.Match[str]], Value], text: str) -> str:
        found.extend(map(read, pattern.finditer(text)))
        return pattern.sub(" ", text)

    text = take(_CODE, lambda match: Value("code", re.sub("[-_]", "", match[0])), folded)
    text = re.sub("每个?(?=(?:周|星期)(?!一次)[一二三四五六日天])", "", text)
    text = take(_WEEKDAY, _weekday, text)
    text = take(_PERIOD, _period, text.replace("annually", "yearly"))
    text = _CLOCK.sub(lambda match: f"下午 {int(match[0]) - 12}", text)
    for pattern, replacement in _TO_DIGITS:
        text = pattern.sub(replacement, text)
    text = _MONTH.sub(lambda match: f" {MONTHS.index(match[0]) + 1} ", text)
    text = take(_HALF_DAY, lambda match: Value("half-day", "am" if match[1] else "pm"), text)
    text = take(_QUANTITY, _quantity, text)
    return tuple(found), text


def _weekday(match: re.Match[str]) -> Value:
    day = WEEKDAYS.index(match[1]) if match[1] else CHINESE_WEEKDAYS[match[2]]
    return Value("weekday", str(day))


def _period(match: re.Match[str]) -> Value:
    unit = match[match.lastindex or 0]
    return Value("period", str(_SECONDS["个月" if unit == "月" else unit]))


def _quantity(match: re.Match[str]) -> Value:
    digits = match["digits"]
    if ("." in digits and not (match["scale"] or match["time"])) or digits.count(".") > 1:
        return Value("number", digits)  # as a version, 3.10 is not 3.1
    amount = Decimal(digits) * _SCALES.get(match["scale"], 1)
    if match["time"] and not (match["time"] == "年" and amount > 1000):
        return Value("number", f"{(amount * _SECONDS[match['time']]).normalize():f}s")
    return Value("number", f"{amount.normalize():f}{match['size'] or ''}")
