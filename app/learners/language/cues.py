"""Words with which people steer what is remembered, and words that only fill a sentence."""

import re

from app.text.secrets import PLACEHOLDER

_I = re.IGNORECASE
_THIS = r"(?:any of |all of )?(?:this|that|it|these|the following)(?: one| part| bit| down)?"
# "Don't save this" speaks of the conversation; "don't save this file" does not.
_NO_NOUN = (
    r"(?=\s*(?:[,.:;!?)—–-]|$)|\s+(?:please|but|though|anywhere|after\w*|once|when|ok|okay|"
    r"(?:in|to) (?:your )?(?:memory|notes)|for later|about|as a|on (?:file|record))\b)"
)

_DO_NOT_KEEP = re.compile(
    r"(?<!\bI )\b(?:do not|don['’]?t|never|no need to|rather you didn['’]?t|shouldn['’]?t|"
    r"(?:prefer|want) you (?:to )?not(?: to)?|without) (?:\w+ or )?"
    r"(?:remember|memori[sz]|(?:sav|stor|keep|record|not|log|retain|writ|put|add|hold on to)"
    rf"(?:e|ing)? (?:{_THIS}{_NO_NOUN}|what I|(?:a|any) (?:record|note)|anything (?:I|from|about)))"
    r"|\bdon['’]?t (?:want you to|need to|want (?:this|that|it)) (?:remember|saved|stored|kept)"
    r"|\boff the record\b|\bbetween (?:us|you and me)[,:]|\bin confidence\b"
    r"|\bnot (?:for|to be|something to) (?:your |the )?(?:memory|record|save|remember|store|keep)"
    r"|\b(?:this|the current) (?:chat|conversation|session) only\b"
    r"|\b(?:just|only) for this (?:chat|conversation|session)\b"
    rf"|(?<!n't )(?<!not )(?<!never )(?<!\bI )\bforget (?:about )?(?:(?!it\b){_THIS}{_NO_NOUN}"
    r"|(?:what |that )?I (?:just |ever )?(?:said|told|mentioned))"
    r"|\b(?:keep|leave) (?:this|that|it) (?:out of (?:your )?(?:memory|notes)|between us|private)"
    r"|(?:[别別]|不要|不用|不必|无需|不需要|不许|[请請]勿)(?:帮我|给我|把.{1,10}?|往心里)?"
    r"(?:[记記](?:住|下来?|[录錄]|着)?|保存|存(?:下来?|档)?|留(?:下|任何)*(?:[记記][录錄]|底|痕迹?|档))"
    r"(?=[了啊哦哈吧呀]?(?:[，。！：）,.!:)\s]|$)|[这這我它])"
    r"|(?:[别別]|不要|不用|不必|勿).{0,10}(?:[进到入在成]|[当作]).{0,3}[记記][忆憶]"
    r"|[当當]我[没沒](?:说|說|提)|[就请請后]忘[掉了记記]|忘[掉了](?:我?刚才|这件事|它|吧)"
    r"|私下[说跟]|[仅只]限?(?:这次|本次)(?:对话|聊天)",
    _I,
)
_REMEMBER_BEFORE = re.compile(
    r"(?:(?:please|pls|can you|could you|I (?:want|need|would like|['’]d like) you to|also|and|"
    r"just|do|always),? )*"
    r"(?:(?:remember|memori[sz]e|(?:keep|bear) in mind|don['’]?t forget|do not forget|"
    r"(?:make a|take) note(?: of)?|note(?= that|:| down| this| for)(?: down)?|"
    r"save(?= (?:this|that)(?::| for later| to memory)))"
    r"(?! (?:to|when|how|what|where|who|why|if|the time)\b)"
    r"(?: (?:this|the following|that|it)(?= ?[:,.!]|$| for| to))?"
    r"(?: (?:for (?:later|next time|the future|future \w+)|about me|to memory))?"
    r"|for future reference)\b(?: that\b)?[\s:,.!—–-]*"
    r"|(?:[请請你]|麻烦你?|[帮幫给]我|一定|务必|要)*"
    r"(?:[记記](?:住|好|牢|一下|下来?|着|一笔|录一下)|牢记|备忘(?=[：:])"
    r"|(?:别忘了|记得)(?=我|咱|[，：,:]))"
    r"(?:这[一件]?[点条个事](?=[，：。,:]|$))?[了啊哦哈]?[\s，：。！,:]*",
    _I,
)
_REMEMBER_AFTER = re.compile(
    r"[,;—–-]\s*(?:so |and )?(?:please )?(?:remember|note|don['’]t forget|keep|bear)"
    r"(?: (?:that|this|it))?(?: in mind| down)?(?: for (?:later|next time|the future))?"
    r"(?:,? please)?[.!]*$"
    r"|[，,；\s](?:[请請你]|麻烦你?|[帮幫给]我|这[个点条]|要)*"
    r"(?:[记記](?:住|好|一下|下来?|着)|别忘了)[了啊哦哈吧]?[。！!]*$",
    _I,
)
_FORGET = re.compile(
    r"(?:(?:please|pls|can you|could you|you can|I (?:want|need) you to),? )*forget "
    r"(?:(?:the fact )?that |(?:everything )?about )?"
    r"(?!I (?:just |ever |even )?(?:said|told|mentioned|asked)|my (?:last|previous|earlier) )"
    r"((?:(?:where|who|when|which \w+|what(?= my| our)) )?(?:I|my|we|our)\b[^,;?]+)"
    r"|(?:[请請你]|麻烦你?|[帮幫]我)*"
    r"(?:忘[掉记記](?!我?[刚剛之前面]{1,2}才?[说說])(我[^，；？]+)|把(我(?![刚剛])[^，；？]+?)[给給]?忘[掉了记記])",
    _I,
)
MAY_FORGET = re.compile(r"forget|remember|memor|delete|remove|erase|wipe|drop|[忘删刪记記清抹]", _I)
MAY_KEEP = re.compile(r"remember|memor|note|save|keep|jot|write|record|[记記存]", _I)
_POINTS_AT_THE_LAST = re.compile(
    r"\b(?:that(?! (?:I|my|we|our)\b)|what I|the last|my last)\b|[刚剛那]|上[一面]|[当當]我[没沒]",
    _I,
)
LEANS_BACK = re.compile(r"(?:he|she|his|her|it|its|they|their|both)\b|[他她它牠]", _I)
USES_IT = re.compile(r"^(?:I|we)(?: \w+)? (?:use|run|host|picked|chose) it\b|用它", _I)
THIS_ONCE = re.compile(r"\b(?:this|(?<=in |or )that) (?:once|one|time)\b|[这這]一?[次回批]", _I)
JOKING = re.compile(r"\b(?:just kidding|only joking|jk)\b|开玩笑的|开个玩笑|逗你的|骗你的", _I)
_QUESTION = re.compile(
    r"(?:^|(?<=[,;:] ))(?:what|how|why|which|where|who|any|is|are|do|does|did|can|could|would|"
    r"should)\b[^,;]{1,300}\?$"
    r"|(?:^|(?<=[，； ]))[^，； ]{1,100}(?:[吗嗎啥]|什[么麼]|多少|哪[里儿个])[？?]?$"
    r"|^[为為](?:啥|什[么麼])[^，； ]{1,100}$",
    _I,
)
ROLE_PLAY = re.compile(
    r"\b(?:let['’]?s|can we) (?:do (?:a|some) )?(?:role-?play|pretend)"
    r"|\bin character\b|角色扮演|我来?扮演",
    _I,
)
_ONLY_POINTS = re.compile(
    r"(?:this|that|it|these|those)(?:['’]?s| is| are| was| one|\W*$| \w+s\b)"
    # Before a noun, as in 这个项目用 pnpm, it begins a statement of its own.
    r"|[就正]?是[这這那]|[就正][这這那]|[这這那](?:.{0,5}$|.{0,2}(?:[是很挺就才]|非常|特[别別]))",
    _I,
)
ABOUT_SELF = re.compile(r"\b(?:I|me|my|mine|myself|im)\b|我(?![们們司方])|本人|俺", _I)
PRIVATE_MATTER = re.compile(
    r"\b(?:allerg|diagnos(?:ed|is)|pregnan|divorc|medicat|surgery|therap|salary|mortgage|diabet|"
    r"cancer|depress|wife|husband|daughter|girlfriend|boyfriend)"
    r"|过敏|确诊|怀孕|离婚|手术|月薪|年薪|房贷|糖尿病|抑郁|老婆|老公|女儿|儿子|[女男]朋友",
    _I,
)
_CREDENTIAL = re.compile(
    r"pass(?:word|phrase|code)|\b(?:token|key|secret|cred(?:ential)?s?|log ?in|username)\b"
    r"|\b(?:(?-i:PIN)|pin(?= is| code| number|:))\b|密[码碼钥鑰]|口令|令牌|[账帐帳][号號]|用户名",
    _I,
)
_ODD_WORD = re.compile(
    r"(?<![!-~])(?!\d{4}-\d\d|\d+-[a-z]+\b|(?i:argon2|1password|oauth2|pbkdf2|ed25519))"
    r"(?=[!-~]{0,60}\d)[\w@#$%^&*!+=-]{6,}+(?![/.]\w)",
    re.ASCII,
)

_FILLER = re.compile(
    r"(?:(?:(?:by the way|btw|(?:just )?fyi|for (?:your information|context|reference|the record|"
    r"background|what it['’]s worth)|just so you know|just to (?:be clear|clarify|let you know)|"
    r"(?:just a |quick )?heads[ -]up|you should know(?: that)?|"
    r"(?:I should|I forgot to|did I) mention(?: that)?|as (?:I said|you know|I mentioned)|"
    r"to be honest|honestly|actually|anyway|basically|also|oh|um+|uh+|hmm+|ugh|and|but|so(?! far)|"
    r"yeah|yep|yes|okay|ok|hey|hi|lol)(?![\w'’-])"
    r"|(?:well|no|nope|right|sure|thanks|thank you|great|hello|sorry|look|plus|correct|exactly|"
    r"that['’]s right|one more thing|quick note|side note|update|correction|reminder|important|"
    r"good news|unrelated|scratch that|speaking of [^,.]{1,40}|on (?:another|a \w+) note|"
    r"p\.?s\.?)(?=\s*[,:!—–]))[\s,:!—–-]*"
    r"|(?:顺便(?:说|提|告诉你|讲)?(?:一下|一句|一声|下)?|順便一提|另外|话说|其实|说实话|不过|但是"
    r"|而且|所以|(?:跟你说|告诉你|提醒你?|补充|说明|更正|纠正)(?:一下|一声|一句|一点|个事儿?|下)"
    r"|[哦噢嗯唉哎呃]+|哈哈+)[\s，,：:]*"
    r"|(?:[对對]了?|对的|是的|没错|好的?|行|不对|不是|还有|那个|你好|谢谢|注意|是这样的?|对啊"
    r"|跟你说)[，,：:！!]\s*)+",
    _I,
)
_TRAILING_FILLER = re.compile(
    r"(?:[, ]{1,3}(?:by the way|btw|fyi|lol|haha|tbh|just so you know)"
    r"|, (?:though|thanks|please|ok|okay)|[，,](?:谢谢|哈{2,9})|(?<!娃)[啊呀哦啦嘛]{1,4})"
    r"(?=[.!。！]{0,9}$)",
    _I,
)


def strip_fillers(sentence: str) -> str:
    if filler := _FILLER.match(sentence):
        sentence = sentence[filler.end() :]
    trailing = _TRAILING_FILLER.search(sentence)
    return (sentence[: trailing.start()] if trailing else sentence).strip()


def to_remember(sentence: str) -> str | None:
    """What it asks to have remembered, which may be nothing of its own. None if it does not ask."""
    sentence = strip_fillers(sentence)
    asked = _REMEMBER_BEFORE.match(sentence)
    # "Remember the bug we had?" asks a question; "Can you remember that I…?" does not.
    if asked and (not sentence.endswith(("?", "？")) or asked[0].endswith(" that ")):
        return strip_fillers(sentence[asked.end() :]).rstrip("?")
    after = _REMEMBER_AFTER.search(sentence)
    return sentence[: after.start()] if after else None


def to_forget(sentence: str) -> str | None:
    asked = _FORGET.match(strip_fillers(sentence))
    return asked and asked[asked.lastindex or 0]


def question_in(sentence: str) -> str | None:
    asked = _QUESTION.search(sentence)
    return asked and asked[0]


def says_something(sentence: str) -> bool:
    """Unlike "Yes", "That's the one" or "This matters a lot"."""
    rest = strip_fillers(sentence.rstrip(".。!！") + ",").rstrip(",")
    return any(map(str.isalnum, rest)) and not _ONLY_POINTS.match(rest)


def not_to_keep(sentence: str) -> bool:
    return bool(_DO_NOT_KEEP.search(sentence)) and not to_forget(sentence)


def only_takes_back(message: str) -> bool:
    """It is "Don't keep that" and no more, so it means the message before it."""
    clauses = re.findall(r"[^,.;:!，。；：！]+", message[:200])
    worded = [clause for clause in clauses if strip_fillers(f"{clause.strip()},").strip(",")]
    is_all = len(worded) == 1 or all(map(not_to_keep, worded))
    return is_all and len(message) < 60 and bool(_POINTS_AT_THE_LAST.search(message))


def near_a_secret(clause: str, sentence: str) -> bool:
    """The scrubber must spare what it is unsure of; the learner can afford to doubt."""
    if PLACEHOLDER in sentence or (_CREDENTIAL.search(sentence) and _ODD_WORD.search(sentence)):
        return PLACEHOLDER in clause or bool(_CREDENTIAL.search(clause) or _ODD_WORD.search(clause))
    return False
