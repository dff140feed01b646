"""Cut a turn into the user's statements, each a list of clauses that may hold a fact."""

import re
from dataclasses import dataclass, replace

from app.learners.base import Message, Turn
from app.learners.language import cues
from app.learners.language.prose import OMITTED, own_sentences
from app.learners.language.replies import statement_from_reply
from app.text.secrets import PLACEHOLDER

_I = re.IGNORECASE
_MAX_SENTENCE_CHARS = 600
_MAX_EXPLICIT_CHARS = 4000

# Each clause keeps the punctuation that follows it, so that neighbours join up again as written.
_CLAUSE_BREAK = re.compile(
    r"(?<=[，；])|(?<=[,;] )|(?<=[^ -~],)|(?<= [—–-] )|(?<=\w—)|(?<=[^ -~] )(?=帮我|请|你)"
    r"|(?<= )(?=(?:so|and|but) (?:please|can you|could you|what|how|which|give me|help me)\b)"
    r"|(?<=[a-z] )(?=(?:can|could) you\b)|(?<= )(?=(?:and|with) (?:the |my |its )?(?:password|token|key))"
)
_ASKS = re.compile(
    r"(?:(?:so|and|but|then|now) )?(?:(?:what|how|why|which|where|who)(?:['’]s)?\b|any\b|"
    r"(?:can|could|would|will|should|shall|do|does|did|is|are|am) (?:you|I|we|it|there|that|this)\b)"
    r"|.*(?:吗|呢|怎么|什么|哪|多少|为啥|有没有|能不能|是不是|要不要|如何|几[个点天])",
    _I,
)
_POLITE = re.compile(r"(?:can|could|would|will) you (?:please )?|(?:你?能不能|你?可以|你?能)", _I)
_LEANS_ON_PERSON = re.compile(r"(?:he|she|his|her)\b|[他她](?![们們])", _I)
_LEANS = re.compile(
    r"(?:it|its|they|their|both|that(?:['’]s| is| was| means| one)|those)\b|[它牠]|[他她][们們]|那[是个里边]",
    _I,
)


@dataclass(frozen=True)
class Statement:
    clauses: tuple[str, ...]
    explicit: bool = False
    """The user asked to have it remembered."""
    leans_on: str | None = None
    """The sentence before it, when it opens with a pronoun."""


def statements(turn: Turn) -> list[Statement]:
    found: list[Statement] = []
    before = list(turn.earlier)
    last_message_start = 0
    for message in turn.messages:
        if message.role == "user":
            sentences = own_sentences(message.text)
            stated = _from_reply(before, message.text) + _from_sentences(sentences, before)
            if any(cues.DO_NOT_KEEP.search(sentence) for sentence in sentences):
                # How far "don't keep this" reaches is unknowable, so it reaches far.
                if len(sentences) == 1:
                    del found[last_message_start:]
                stated = [statement for statement in stated if statement.explicit]
            last_message_start = len(found)
            found += stated
        before.append(message)
    return found


def _from_reply(before: list[Message], reply: str) -> list[Statement]:
    if not before or before[-1].role != "assistant":
        return []
    stated = statement_from_reply(before[-1].text, reply)
    return [Statement((stated[0],), stated[1])] if stated and PLACEHOLDER not in stated[0] else []


def _from_sentences(sentences: list[str], before: list[Message]) -> list[Statement]:
    found: list[Statement] = []
    previous = _last_said(before)
    announced = unreal = False
    for written in sentences:
        if cues.JOKING.search(written):
            del found[-1:]
            continue
        sentence, explicit = _without_cues(written)
        if explicit and not sentence:  # "Remember this:" or "Please remember that."
            announced = written.endswith((":", "：")) or not found
            if not announced:
                found[-1] = replace(found[-1], explicit=True)
            continue
        explicit = explicit or announced
        unreal = not explicit and (unreal or bool(cues.UNREAL.match(sentence)))
        limit = _MAX_EXPLICIT_CHARS if explicit else _MAX_SENTENCE_CHARS
        if unreal or len(sentence) > limit or cues.DO_NOT_KEEP.search(written):
            continue
        clauses = _stated_clauses(sentence, explicit)
        on_person = _LEANS_ON_PERSON.match(sentence)
        leans = on_person or _LEANS.match(sentence)
        if clauses and (previous or explicit or not on_person):
            found.append(Statement(clauses, explicit, previous if leans else None))
        if not leans:
            previous = "".join(clauses) or None
    return found


def _last_said(before: list[Message]) -> str | None:
    """The user's last statement before this message, for a pronoun to lean on."""
    said = next((message.text for message in reversed(before) if message.role == "user"), "")
    sentences = own_sentences(said)
    if not sentences or any(map(cues.DO_NOT_KEEP.search, sentences)):
        return None
    last = _without_cues(sentences[-1])[0][:_MAX_SENTENCE_CHARS]
    return "".join(_stated_clauses(last, explicit=False)) or None


def _without_cues(sentence: str) -> tuple[str, bool]:
    sentence = cues.strip_fillers(sentence)
    asked = cues.REMEMBER_BEFORE.match(sentence)
    # "Remember the bug we had?" asks a question; "Can you remember that I…?" does not.
    if asked and (not sentence.endswith(("?", "？")) or re.search(" that $", asked[0])):
        return cues.strip_fillers(sentence[asked.end() :].rstrip("?")), True
    shorter = cues.REMEMBER_AFTER.sub("", sentence)
    return shorter, shorter != sentence


def _stated_clauses(sentence: str, explicit: bool) -> tuple[str, ...]:
    clauses = [clause for clause in _CLAUSE_BREAK.split(sentence) if clause.strip()]
    if not explicit and sentence.endswith(("?", "？")):
        polite = _POLITE.match(sentence)
        if polite and cues.STANDING.search(sentence):  # "Can you always answer in French?"
            return (sentence[polite.end() :].rstrip("?？吗"),)
        asking = next((i for i, clause in enumerate(clauses) if _ASKS.match(clause)), None)
        if asking is None and re.fullmatch(
            r"\W*(?:right|correct|yes|对吧|是吧|对不对)\W*", clauses[-1]
        ):
            return ()
        clauses = clauses[: -1 if asking is None else asking]
    return tuple(c for c in clauses if PLACEHOLDER not in c and OMITTED not in c)
