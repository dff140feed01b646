"""Replace credentials in free text with a placeholder.

This runs in the CLI and on every recall query, so it uses only the standard library and stays
linear: every repetition is bounded, or is possessive and starts only at the head of its run.
"""

import re
from itertools import pairwise

PLACEHOLDER = "[secret]"

_START = r"(?<![A-Za-z0-9_-])"
# Possessive, so a line of a key is never given back to be tried in another way.
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:\s|\\n)*+(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info|Version): \S{1,80}))*+"
    r"(?:(?:(?:\s|\\n)*+[A-Za-z0-9+/=]{1,15}+){0,2}(?:\s|\\n)*+-----END [A-Z ]{1,50}-----)?"
)
_ISSUED_TOKEN = re.compile(
    _START + r"(?:"
    r"[sr]k[-_](?=[\w-]{0,60}\d)[\w-]{12,}+|[sr]k_(?:live|test)_\w{8,}+|sk-[A-Za-z]{20,}+"
    r"|(?:gh[pousr]|github_pat|whsec|hf|npm|gsk|dop_v1|shpat|banz)_(?=\w{0,60}[\dA-Z])"
    r"(?=[\w-]{0,60}?[A-Za-z0-9]{12})[\w-]{16,}+"
    r"|(?:glpat|xox[abeprs]|xapp|GOCSPX)-[\w-]{10,}+|pypi-[\w-]{40,}+"
    r"|(?:AKIA|ASIA)[A-Z0-9]{12,}+|(?:LTAI|AKID)[A-Za-z0-9]{12,}+|AIza[\w-]{20,}+"
    r"|(?:ya29|hvs)\.[\w-]{20,}+|SG\.[\w-]{16,}+\.[\w-]{16,}+"
    r"|eyJ[\w-]{8,}+\.[\w-]{4,}+(?:\.[\w-]++)?|\d{8,10}:AA[\w-]{30,}+"
    r")",
    re.ASCII,
)
# Group 1 is kept and the rest of the match is the secret.
_AFTER_PREFIX = re.compile(
    r"(://[^\s:/@]{0,100}+:)[^\s/]{1,200}(?=@[\w\[])"
    r"|((?i:\bbearer|authorization[\"']?: ?[\"']?(?:basic|token)) )"
    r"(?=[\w.~+/=-]{0,60}[\d=]|[\w.~+/=-]{20})[\w.~+/=-]{8,}+"
    r"|(hooks\.slack\.com/services/|discord\.com/api/webhooks/|/bot/v2/hook/|/send\?key=)[\w/-]++"
    r"|(\bcurl [^\n]{0,200}?(?:-u|--user) [\"']?[^\s:]{1,60}:)[^\s\"']++"
    r"|(\bmysql\w{0,5} [^\n]{0,100}?(?<= )-p|\bsshpass -p ?|\bredis-cli [^\n]{0,100}?-a )\S++"
    r"|((?:(?i:\b(?:log ?in|sign[ -]?in|credentials|creds|account|user(?:name)?|password))"
    r"|[账帐帳][号號]|密[码碼])[^\n/。]{0,40}?(?: is| are| with| as|[:：是为])"
    r" ?[\w.@+-]{1,60} ?/ ?)"
    r"(?=[!-~]{0,40}\d)(?=[!-~]{0,40}[A-Za-z])[\w@#$%^&*!+=-]{6,80}+(?![/.:]\w)"
    r"|(--(?:password|token|api-key|secret) )(?=\S{0,40}\d)(?![-$<])\S++",
    re.ASCII,
)

_LABEL = re.compile(
    r"(?=[_abcdegklmoprstv2助密口秘私令验驗安授卡身护])"  # a quick way out
    r"(?:(?P<phrase>pass ?phrase|(?:seed|recovery) phrase|助记词|助記詞)"
    r"|(?P<password>passw(?:or)?d|passcode|(?<![a-z])(?:pwd?|(?-i:PIN)(?! code| number|码)"
    # In small letters it is mostly a verb, and only digits make it a label.
    r"|pin(?: code| number|码|(?=[^\n.]{0,40}?(?<![\w.=-])\d{4,8}(?![\w-]|\.\d))))"
    r"|(?<=_)pass|密[码碼]|口令)"
    r"|(?<!\[)secret|(?:api|access|private|license|signing|encryption|ssh|app|master)[ _-]?key"
    r"|_key|token|credentials?|cookie|(?:door|gate|alarm|access|security|recovery|backup|2fa|"
    r"verification|lock) code|(?:safe|lock) combination"
    r"|(?<![a-z])(?:otp|cvv|cvc|ssn|key)|social security(?: number)?"
    r"|(?:card|passport|account) (?:number|no\.)|[密秘私][钥鑰]|令牌|[验驗][证證][码碼]"
    r"|安全码|授权码|卡号|身份证(?:号码?)?|护照号码?)(?![a-z])",
    re.IGNORECASE,
)
_VALUE = re.compile(
    r"(?:(?P<sign>[\"']?[ \t]{0,3}(?:=>|:=|=(?!=)|[:：])[ \t]{0,3})"
    r"|(?P<verb>(?: (?:for|to|of|on|at|in)(?: [\w.@'/-]{1,30}){1,5}?)?"
    r"(?:'s| is| was| (?:has been |is |was |got )?(?:changed|reset|set|updated) to| to)"
    r"(?: now| still| just)?:? {1,3}"
    r"| ?(?:[也还就都]|现在|目前|已经?|统一|默认){0,2}"
    r"(?:是|为|為|(?:[改换设]|设置|重置|修改|更新)[成为]了?|用的?是?)[:：]? {0,3})"
    r"| {0,3})"
    r"(?:[\"'`“‘「](?P<quoted>[^\n\"'`”’」]{1,200})[\"'`”’」]|(?P<bare>[!#-&(-+\--:<-_a-~]++))",
    re.IGNORECASE | re.ASCII,
)
# "hunter2 is my password": the value comes first, so it must look the part.
_VALUE_FIRST = re.compile(
    r"(?<![!#-&*-+\--9<-_a-~])(?=[!-~]{0,40}\d|\w{1,40}[#$%^&*!+]\w)[\w@#$%^&*!+=.-]{4,80}+"
    r"(?=[\"'`”」]?(?:[,，]? ?(?:这|这个|那)?就?[是为為][^\n，。,？?不]{0,16}?"
    r"(?:密[码碼钥鑰]|口令|令牌|(?i:pin|token|api ?key))(?:[了啊哦哈]|\s|[，。；！,.;!]|$)"
    r"|(?i:,? (?:is|was|that's|that is) (?:my|the|our|his|her|their|your) (?:[\w'-]{1,20} ){0,3}?"
    r"(?:passw(?:or)?d|passcode|passphrase|pin|api key|token|secret)"
    r"(?:[,.;!\n]|$| (?:for|to|on|at|and|but|so|if|now|btw)\b))))",
    re.ASCII,
)
_WORDS = re.compile(r"[a-z]{2,12}(?:[ -][a-z]{2,12}){2,23}(?=[.,;\n。，]|$)")
_DIGIT_GROUPS = re.compile(r"(?: \d{2,6}\b){1,5}")
# "The password I use for the router, it's …": further off, only an odd-looking word counts.
_DISTANT_VALUE = re.compile(
    r"[^\n。!?！？]{0,60}?(?:\b(?:is|it'?s|to|use|try|be) |[是为為成用] ?|[:：] ?)[\"'`“]?"
    r"(?![0-9a-f]{7,40}\b)(?=[!-~]{0,40}\d)(?=[!-~]{0,40}[a-z])([\w@#$%^&*!+=-]{6,80}+)(?![/.]\w)",
    re.ASCII,
)
_CHINESE_VALUE = re.compile(
    r"(?:[是为為]|改成了?|[:：])[:：]? ?([\u4e00-\u9fff]{1,8}([\w@#$%&*!-]{0,40}+))"
    r"(?=[，。；！,.;\n]| (?![\w])|$)",
    re.ASCII,
)
_CHINESE_PROSE = re.compile("[的了吗呢么啥谁哪多少不每要在由必错对空]|加密|明文|随机|默认|生成")
_QUANTITY = re.compile(
    r" ?(?:[天位个秒次年分小万]|(?:char|digit|day|hour|minute|second|byte|bit|month|token)s?)"
)
_CLAUSE_END = re.compile(r"[.,;!\n。，；！]|\s{0,3}$| (?:and|but|so|if|btw|by the way)\b|[^ -~]")
_REFERENCE = re.compile(
    r"[$<{%\[(~/*]|https?:|os\.|process\.|self\.|settings\.|config\.|[A-Za-z_.]{1,60}[(\[]"
    r"|[A-Z]{2,20}(?:_[A-Z]{1,20}){1,6}$|(?i:1password|(?:argon|sha|aes|rsa|md|ed|base|oauth)-?\d)"
)
_ORDINARY = re.compile(
    r"\w{2,20}(?:ed|ing|ly|able)|wrong|(?:in)?correct|(?:in)?valid|weak|strong|empty|blank|null|"
    r"none|nil|true|false|str|string|text|optional|mandatory|long|short|fine|ok|okay|safe|"
    r"secure|insecure|secret|private|public|unknown|lost|gone|set|unset|reset|the|an?|not|no|"
    r"yes|what|here|there|it|this|that|same|different|random|hidden|bad|good|old|new|bcrypt|"
    r"mine|yours|right|important|case-sensitive|forgotten|please|in|on|at|min|max|use",
    re.IGNORECASE,
)

_CARD = re.compile(r"(?<![\w-])[3-6]\d{3}([ -])\d{4,6}\1\d{4,5}(?:\1\d{4})?(?![\w-])", re.ASCII)
_LONG_RUN = re.compile(r"(?<![A-Za-z0-9+/_=.-])[A-Za-z0-9+/_-]{32,}+={0,2}")


def scrub(text: str) -> str:
    """`text` with each credential replaced by `PLACEHOLDER`, and all else untouched."""
    text = _PRIVATE_KEY.sub(PLACEHOLDER, text)
    text = _AFTER_PREFIX.sub(lambda match: match[match.lastindex or 0] + PLACEHOLDER, text)
    text = _ISSUED_TOKEN.sub(PLACEHOLDER, text)
    text = _CARD.sub(lambda match: PLACEHOLDER if _passes_luhn(match[0]) else match[0], text)
    text = _scrub_labelled(text)
    text = _VALUE_FIRST.sub(lambda match: match[0] if _is_a_name(match[0]) else PLACEHOLDER, text)
    return _LONG_RUN.sub(lambda match: PLACEHOLDER if _is_random(match[0]) else match[0], text)


def _scrub_labelled(text: str) -> str:
    """Values that only their label gives away: "the password is …", `API_KEY=…`, "密码是 …"."""
    parts: list[str] = []
    done = 0
    for label in _LABEL.finditer(text):
        if label.start() >= done and (span := _secret_after(label, text) or _unusual(label, text)):
            parts += (text[done : span[0]], PLACEHOLDER)
            done = span[1]
    return "".join(parts) + text[done:]


def _secret_after(label: re.Match[str], text: str) -> tuple[int, int] | None:
    is_password = label.lastgroup is not None
    # The window keeps a long run that is full of labels from being read once for each.
    match = _VALUE.match(text, label.end(), label.end() + 300)
    if match is None:
        return None

    group = "quoted" if match["quoted"] else "bare"
    start = match.start(group)
    value = match[group] if match["quoted"] else match[group].rstrip(".:?)")
    end = start + len(value)
    linked = bool(match["sign"] or match["verb"])
    if not value or value.startswith(PLACEHOLDER) or _QUANTITY.match(text, end):
        return None
    if _REFERENCE.match(value) and not (is_password and value[0] in "$%*(" and _is_mixed(value)):
        return None
    if value.isdigit() and (groups := _DIGIT_GROUPS.match(text, end)):
        value, end = text[start : groups.end()], groups.end()
    if label["phrase"] and linked and (words := _WORDS.match(text, start)):
        return None if _ORDINARY.fullmatch(value) and value != "correct" else words.span()

    if is_password and linked:
        alone = bool(match["sign"] or match["quoted"] or _CLAUSE_END.match(text, end))
        secret = len(value) >= 3 and (
            _has_digit(value) or (alone and not _ORDINARY.fullmatch(value))
        )
    elif is_password:
        spaced = not label[0].isascii() or start > label.end()
        secret = spaced and len(value) >= 4 and _has_digit(value) and not _is_version(value)
    else:
        secret = _fits_label(label[0].lower(), value, linked)
    return (start, end) if secret else None


def _unusual(label: re.Match[str], text: str) -> tuple[int, int] | None:
    """A password in Chinese characters, or some words away from its label."""
    if label.lastgroup is None or PLACEHOLDER in text[label.end() : label.end() + 80]:
        return None
    chinese = _CHINESE_VALUE.match(text, label.end())
    if chinese and (len(chinese[2]) >= 3 and _has_digit(chinese[2])):
        return chinese.span(1)
    if chinese and len(chinese[1]) > 1 and not (chinese[2] or _CHINESE_PROSE.search(chinese[1])):
        return chinese.span(1)
    distant = _DISTANT_VALUE.match(text, label.end())
    return distant.span(1) if distant and not _REFERENCE.match(distant[1]) else None


def _fits_label(label: str, value: str, linked: bool) -> bool:
    """Keys and tokens are everyday words too, so the value must look the part."""
    is_credential = label.endswith(("token", "secret")) or label.startswith("api")
    if is_credential and linked and re.fullmatch(r"[A-Za-z]{2,}(?:-[A-Za-z]{2,}){2,}", value):
        return not _ORDINARY.fullmatch(value.rpartition("-")[2])
    if label.endswith(("key", "token", "cookie")):
        if label in ("key", "_key", "cookie") and not re.search(r"[A-Za-z0-9]{12}", value):
            return False
        return len(value) >= (8 if linked else 16) and _has_digit(value) and not value.isdigit()
    return _has_digit(value) and len(value) >= (3 if linked or value.isdigit() else 8)


def _has_digit(value: str) -> bool:
    return any(character.isdigit() for character in value)


def _is_mixed(value: str) -> bool:
    return _has_digit(value) and any(character.islower() for character in value)


def _is_a_name(value: str) -> bool:
    return bool(_REFERENCE.match(value)) or _is_version(value)


def _is_version(value: str) -> bool:
    return re.fullmatch(r"[v=]{0,2}\d{1,4}(?:\.\w{1,4}){1,3}", value) is not None


def _passes_luhn(number: str) -> bool:
    digits = [int(character) for character in reversed(number) if character.isdigit()]
    doubled = sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return len(digits) >= 15 and (sum(digits[::2]) + doubled) % 10 == 0


def _is_random(run: str) -> bool:
    """Generated keys switch between cases and digits far more than names, paths or hashes do."""
    kinds = [
        "d" if character.isdigit() else "u" if character.isupper() else "l"
        for character in run[:200]
        if character.isalnum()
    ]
    if len(set(kinds)) < 3 or min(kinds.count("u"), kinds.count("l")) < len(kinds) / 5:
        return False
    return sum(a != b for a, b in pairwise(kinds)) > len(kinds) / 2
