"""Numbers written in digits, English words or Chinese characters."""

import re

CHINESE_NUMERAL = "[零〇一二两兩三四五六七八九十百千万亿]"
_CHINESE_DIGITS = {
    **{digit: value for value, digit in enumerate("零一二三四五六七八九")},
    **{"〇": 0, "两": 2, "兩": 2},
}
_CHINESE_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH_NUMBERS = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
_ENGLISH_UNITS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
_WORD = "|".join(sorted(ENGLISH_NUMBERS, key=len, reverse=True))
ENGLISH_NUMERAL = rf"(?:{_WORD})(?:[ -](?:{_WORD}|{'|'.join(_ENGLISH_UNITS)})\b){{0,5}}"


def number(written: str) -> int:
    """The value of digits, or of a match of `CHINESE_NUMERAL+` or `ENGLISH_NUMERAL`."""
    if written.isdecimal():
        return int(written)
    return _english(written.lower()) if written.isascii() else _chinese(written)


def _english(written: str) -> int:
    total = current = 0
    for word in re.split("[ -]", written):
        if unit := _ENGLISH_UNITS.get(word):
            current = max(current, 1) * unit
            if unit >= 1000:
                total, current = total + current, 0
        else:
            current += ENGLISH_NUMBERS[word]
    return total + current


def _chinese(written: str) -> int:
    total = section = digits = 0
    for character in written:
        unit = _CHINESE_UNITS.get(character)
        if unit is None:
            digits = digits * 10 + _CHINESE_DIGITS[character]
        elif unit >= 10**4:
            total, section, digits = total + max(section + digits, 1) * unit, 0, 0
        else:
            section, digits = section + max(digits, 1) * unit, 0
    # 四千二 is 4,200: a last digit straight after a unit counts in the next unit down.
    if digits and len(written) > 1 and written[-2] in _CHINESE_UNITS:
        digits *= _CHINESE_UNITS[written[-2]] // 10
    return total + section + digits
