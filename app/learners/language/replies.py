"""Turn a short reply to the assistant's question into a statement that stands alone."""

import re

from app.learners.language.wording import is_chinese
from app.text.sentences import split_sentences

_I = re.IGNORECASE
_MAX_ANSWER_WORDS = 4
_MAX_CHINESE_ANSWER_CHARS = 10

_YES = re.compile(
    r"(?:yes|yeah|yep|yup|correct|exactly|right|that['’]s (?:right|correct)|indeed|sure|please do"
    r"|[对對][的啊]?|是[的啊]?|没错|沒錯|嗯+|好的?|可以)"
    r"(?:\s*[,.!，。！]|\s*$| please| I do| we do)",
    _I,
)
_THAT_IS_IT = re.compile(r"\bthat(?:['’]?s| is| was) (?:it|the)\b|[就正]是[这這它]", _I)
_BUT = re.compile(r"\b(?:but|except|although|not|no longer|used to)\b|但|不过|除了|不是|以前", _I)
_NOT_AN_ANSWER = re.compile(
    r"\b(?:no|nope|not|why|what|dunno|maybe|thanks|skip|I|we|you|my|our)\b"
    r"|\?|？|不知道|不是|随便|算了|谢|我|你",
    _I,
)
_ASKS_WHICH = re.compile(r"\b(?:what|which|where|when|who|how)\b|什么|哪|谁|几|多少|多久|啥", _I)
_OFFER_TO_REMEMBER = re.compile(
    r"(?:should|shall|can|may|(?:do you want|would you like|want) me to)(?: I)? "
    r"(?:remember|note|save)(?: that)? |(?:需要|要不要|要)我?(?:帮你)?记(?:住|下|一下)",
    _I,
)
_OFFER = re.compile(
    r"(?:should|shall|can|may) I\b|(?:do you want|would you like|want) |(?:需要|要不要|要)我", _I
)
_LEAD = re.compile(
    r"^(?:(?:so|and|then|just to (?:confirm|check)|to confirm|am I right that|is it (?:true|right) "
    r"that|you mean|does that mean)\b[,: ]*"
    r"|(?:所以|那么?|也就是说|确认一下|请问|你的意思是)[，：]?)+",
    _I,
)
_TAG = re.compile(
    r"(?:, (?:right|correct|yes|is that (?:right|correct))"
    r"|[，,]?(?:对吗|对吧|是吗|是吧|对不对|吗|吧))?[?？]$",
    _I,
)
_INVERTED = re.compile(r"(do|are|have|will|were) you (.+)", _I)
_PERSONS = {
    **{"you are": "I am", "are you": "am I", "you're": "I'm", "you were": "I was"},
    **{"yours": "mine", "your": "my", "you": "I", "你们": "我们", "你": "我", "您": "我"},
}
_PERSON = re.compile(
    rf"\b(?:{'|'.join(p for p in _PERSONS if p.isascii())})\b|你们|你|您", _I | re.A
)


def statement_from_reply(asked: str, reply: str) -> tuple[str, bool] | None:
    """What `reply` confirms or answers, and whether it thereby asks to have it remembered."""
    questions = [s for s in split_sentences(asked[-600:])[-2:] if s.endswith(("?", "？"))]
    sentences = split_sentences(reply[:600])
    if len(questions) != 1 or not sentences:
        return None
    question, first = _LEAD.sub("", questions[0]), sentences[0]
    if _YES.match(first):
        return None if _BUT.search(first) else _confirmed(_TAG.sub("", question))
    is_short = (
        len(first) <= _MAX_CHINESE_ANSWER_CHARS
        if is_chinese(first)
        else len(first.split()) <= _MAX_ANSWER_WORDS
    )
    if is_short and _ASKS_WHICH.search(question) and not _NOT_AN_ANSWER.search(first):
        if re.search(r"\b(?:I|me)\b|我", question):  # "How can I help?"
            return None
        return _first_person(question) + ("" if question.endswith("？") else " ") + first, False
    return None


def agrees(reply: str) -> bool:
    return bool(_YES.match(reply) or _THAT_IS_IT.search(reply))


def _confirmed(question: str) -> tuple[str, bool] | None:
    if offer := _OFFER_TO_REMEMBER.match(question):
        fact = question[offer.end() :]
        return (_first_person(fact), True) if len(fact.split()) > 2 or is_chinese(fact) else None
    if _OFFER.match(question) or _ASKS_WHICH.match(question) or re.search(r" or |还是", question):
        return None
    if inverted := _INVERTED.fullmatch(question):
        verb = "" if inverted[1].lower() == "do" else inverted[1].lower() + " "
        question = f"you {verb}{inverted[2]}"
    elif re.match(r"(?:is|are|do|does|did|was|can|could|would|should|will|has)\b", question, _I):
        return f"{_first_person(question)}? Yes", False
    return _first_person(re.sub("是不是|是否", "是", question)), False


def _first_person(text: str) -> str:
    swapped = _PERSON.sub(lambda match: _PERSONS[match[0].lower()], text)
    return re.sub(r"\b(for|to|with|about|of|at|call|suits?) I\b", r"\1 me", swapped)
