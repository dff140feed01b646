from datetime import datetime

from app.learners.base import Message, Turn

# A Monday, and still Sunday in UTC.
SAID_AT = datetime.fromisoformat("2025-03-10T00:30:00+08:00")


def turn(user, assistant="OK.", *, earlier=(), known=()):
    messages = [Message("user", user), Message("assistant", assistant)]
    return Turn(messages, SAID_AT, [Message(*message) for message in earlier], known)


def long_message(first, filler, last):
    """About 60,000 characters, with no sentence repeated."""
    count = 60_000 // len(filler.format(1000))
    return " ".join([first, *(filler.format(number) for number in range(count)), last])
