"""Make relative dates absolute, so that a memory is still true when it is read later."""

import re
from datetime import datetime

from app.text.dates import chinese, english
from app.text.dates.calendar import Mention, mentions

RELATIVE_RULES = [*english.RULES, *chinese.RULES]

# In "always use today's date", today is whichever day it then is.
_HABIT_BEFORE = re.compile(
    r"(?:\b(?:always|whenever|usually|(?:every|each) \w+|from now on)\b|每[天次晚周]|一律|以[后後])"
    r"(?:(?!\b(?:and|but|so|except)\b|但|不[过過]|除了)[^.;。；])*$",
    re.I,
)
_BOUND_BEFORE = re.compile(r"(?:\b(?:from|starting|since|until|till?|as of|by) |[从從到至])$", re.I)
_BOUND_AFTER = re.compile("起|[开開]始|[之以]?前")


def absolute_dates(text: str, said_at: datetime) -> str:
    """`text` with "tomorrow", "下周三" and the like as ISO dates, by `said_at`'s own calendar."""
    for mention in reversed(mentions(RELATIVE_RULES, text, said_at.date())):
        if not _recurs(mention):
            language = english if mention.match[0].isascii() else chinese
            start, end = mention.match.span()
            text = text[:start] + language.written(mention) + text[end:]
    return text


def _recurs(mention: Mention) -> bool:
    is_bound = _BOUND_BEFORE.search(mention.before) or _BOUND_AFTER.match(mention.after)
    is_counted = mention.match.groupdict().get("count") or mention.match.groupdict().get("weekday")
    return bool(_HABIT_BEFORE.search(mention.before)) and not (is_bound or is_counted)
