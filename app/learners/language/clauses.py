"""Which clauses of a sentence assert something, rather than ask, suppose or report it."""

import re

from app.learners.language.cues import STANDING
from app.learners.language.prose import OMITTED
from app.text.secrets import PLACEHOLDER

_I = re.IGNORECASE

# Each clause keeps the punctuation that follows it, so that neighbours join up again as written.
_BREAK = re.compile(
    r"(?<=[，；：])|(?<=[,;:] )|(?<=[^ -~],)|(?<= [—–-] )|(?<=\w—)|(?<=[^ -~] )(?=帮我|请|你)"
    r"|(?<= )(?=(?:so|and|but) (?:please|can you|could you|what|how|which|give me|help me)\b)"
    r"|(?<=[a-z] )(?=(?:can|could) you\b)"
    r"|(?<= )(?=(?:and|with) (?:the |my |its )?(?:password|token|key))"
)
_ASKS = re.compile(
    r"(?:(?:so|and|but|then|now) )?(?:(?:what|how|why)(?:['’]?s)?\b(?! (?:I|we)\b)|any \w+\W*$|"
    r"(?:which|where|who|when) (?:is|are|do|does|should|can|would|one)\b.*\?|"
    r"(?:can|could|would|will|should|shall|do|does|did|is|are|am) (?:you|I|we|there)\b)"
    r"|.*(?:[吗嗎么]\W*$|(?<![不没沒论管])(?:怎[么麼样]|什[么麼]|[啥咋哪])(?!.{0,4}[都也]|怕|之类|的)"
    r"|多少|多久|有没有|能不能|是不是|要不要|该不该|可不可以|如何|到底)",
    _I,
)
_REQUESTS = re.compile(
    r"(?:(?:so|and|now|just) )?(?:please|pls|help me|give me|tell me|show me|let me know)\b"
    r"|(?:那|就|再|先|你|能|顺便)*(?:[帮幫][我忙]|替我|麻烦|[请請](?![假客款]))",
    _I,
)
_POLITE = re.compile(r"(?:can|could|would|will) you (?:please )?|你?(?:能不能|可以|能)", _I)
_QUESTION_TAG = re.compile(r"\W*(?:right|correct|yes|isn['’]t it|对吧|是吧|对不对|对吗)\W*", _I)
_REPORTS = re.compile(
    r"\b(?:said|says|wrote|claims?|claimed|reckons|told (?:me|us)|posted|tweeted|mentioned)"
    r"(?: that)? (?:he|she|they|his|her|their)\b|\b(?:I heard|I read|rumou?r has it|according to)\b"
    r"|[说說称讲](?:[他她]|自己)|[听聽据據][说說]|号称|传言|(?:网上|群里|文章|新闻|帖子).{0,6}[说說写]",
    _I,
)
_CREDENTIAL = re.compile(
    r"pass(?:word|phrase|code)|\b(?:pin|token|key|secret|cred(?:ential)?s?|log ?in|username)\b"
    r"|密[码碼钥鑰]|口令|令牌|[账帐帳][号號]|用户名",
    _I,
)
_ODD_WORD = re.compile(
    r"(?<![!-~])(?!\d{4}-\d\d|\d+-[a-z]+\b|(?i:argon2|1password|oauth2|pbkdf2|ed25519))"
    r"(?=[!-~]{0,60}\d)[\w@#$%^&*!+=-]{6,}+(?![/.]\w)",
    re.ASCII,
)
_UNREAL = re.compile(
    r"(?:^|[:,] )(?:suppose|supposing|imagine|pretend|assume|assuming|hypothetically|what if|"
    r"let['’]?s (?:say|pretend|imagine|assume|role-?play|play)|say (?:I|we)\b|thought experiment|"
    r"if (?:I|we|it) (?:were|had|was|ever)\b|role-?play|act as|"
    r"(?:for|in) (?:this|a|my|the) (?:role-?play|story|novel|scenario|hypothetical))"
    r"|(?:^|[：:，,])(?:假[设設如装裝定]|想象一下|设想|打个比方|比方说|(?:我们|咱们)?来?玩个"
    r"|你来?扮演|角色扮演|(?:要是|如果)(?:我们?(?:是|有|能|当)|哪天|当初))",
    _I,
)
_JOKING = re.compile(r"\b(?:just kidding|only joking|jk)\b|开玩笑的|开个玩笑|逗你的|骗你的", _I)


def supposes(sentence: str) -> bool:
    """It opens a story or a what-if, which the sentences after it may go on with."""
    return bool(_UNREAL.search(sentence))


def takes_back(sentence: str) -> bool:
    return bool(_JOKING.search(sentence))


def asserted_clauses(sentence: str, *, explicit: bool = False) -> tuple[str, ...]:
    """Of what the user asked to have remembered, only secrets and quotations are left out."""
    clauses = [clause for clause in _BREAK.split(sentence) if clause.strip()]
    if PLACEHOLDER in sentence or (_CREDENTIAL.search(sentence) and _ODD_WORD.search(sentence)):
        # The scrubber must spare what it is unsure of; the learner can afford to doubt.
        clauses = [clause for clause in clauses if not _near_a_secret(clause)]
    if not explicit and clauses:
        clauses = _without_questions(clauses, sentence)
        reported = next((i for i, clause in enumerate(clauses) if _REPORTS.search(clause)), None)
        clauses = clauses[:reported]
    return tuple(clause for clause in clauses if OMITTED not in clause)


def _near_a_secret(clause: str) -> bool:
    return PLACEHOLDER in clause or bool(_CREDENTIAL.search(clause) or _ODD_WORD.search(clause))


def _without_questions(clauses: list[str], sentence: str) -> list[str]:
    is_standing = STANDING.search(sentence)
    if sentence.endswith(("?", "？")):
        polite = _POLITE.match(clauses[0])
        if polite and is_standing:  # "Can you always answer in French?"
            return ["".join(clauses)[polite.end() :].rstrip("?？吗")]
        if _QUESTION_TAG.fullmatch(clauses[-1]):
            return []
        clauses = clauses[: next((i for i, c in enumerate(clauses) if _ASKS.match(c)), -1)]
    if is_standing:
        return clauses
    asserted: list[str] = []
    for clause in clauses:
        if not (_ASKS.match(clause) or _REQUESTS.match(clause)):
            asserted.append(clause)
        elif clause.rstrip().endswith((":", "：")):  # the rest is what the request is about
            break
    return asserted
