"""Cut a turn into the user's statements, each a list of clauses that may hold a fact."""

import re
from dataclasses import dataclass, replace

from app.learners.base import Message, Turn
from app.learners.language import cues
from app.learners.language.clauses import asserted_clauses, supposes, takes_back
from app.learners.language.prose import own_sentences
from app.learners.language.replies import statement_from_reply
from app.text.secrets import PLACEHOLDER

_I = re.IGNORECASE
_MAX_SENTENCE_CHARS = 600
_MAX_EXPLICIT_CHARS = 4000

_LEANS_ON_PERSON = re.compile(r"(?:he|she|his|her)\b|[他她](?![们們])", _I)
_LEANS = re.compile(
    r"(?:it|its|they|their|both|that(?:['’]s| is| was| means| one)|those)\b"
    r"|[它牠]|[他她][们們]|那[是个里边]",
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
        if takes_back(written):
            del found[-1:]
            continue
        sentence, explicit = _without_cues(written)
        if explicit and not sentence:  # "Remember this:" or "Please remember that."
            announced = written.endswith((":", "：")) or not found
            if not announced:
                found[-1] = replace(found[-1], explicit=True)
            continue
        explicit = explicit or announced
        unreal = not explicit and (unreal or supposes(sentence))
        limit = _MAX_EXPLICIT_CHARS if explicit else _MAX_SENTENCE_CHARS
        if unreal or len(sentence) > limit or cues.DO_NOT_KEEP.search(written):
            continue
        clauses = asserted_clauses(sentence, explicit=explicit)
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
    return "".join(asserted_clauses(last)) or None


def _without_cues(sentence: str) -> tuple[str, bool]:
    sentence = cues.strip_fillers(sentence)
    asked = cues.REMEMBER_BEFORE.match(sentence)
    # "Remember the bug we had?" asks a question; "Can you remember that I…?" does not.
    if asked and (not sentence.endswith(("?", "？")) or re.search(" that $", asked[0])):
        return cues.strip_fillers(sentence[asked.end() :].rstrip("?")), True
    shorter = cues.REMEMBER_AFTER.sub("", sentence)
    return shorter, shorter != sentence
