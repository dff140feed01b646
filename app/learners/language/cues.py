"""Words with which people steer what is remembered, and words that only fill a sentence."""

import re

_I = re.IGNORECASE
_THIS = r"(?:any of |all of )?(?:this|that|it|these|the following)(?: one| part| bit| down)?"
_END = r"(?=\s*(?:[,.:;!?—–-]|$)|\s+(?:please|but|though|anywhere|in (?:your )?memory|to memory|for later|about me|okay|ok)\b)"

DO_NOT_KEEP = re.compile(
    r"\b(?:do not|don['’]?t|never|no need to|rather you didn['’]t|(?:prefer|want) you (?:to )?not"
    r"(?: to)?|don['’]t (?:want you|need) to|shouldn['’]t) (?:\w+ or )?"
    rf"(?:remember|memori[sz]e|(?:save|store|keep|record|note|log|retain|write) (?:{_THIS}{_END}|what I|a record))"
    r"(?<!I don't remember)(?<!I don’t remember)(?<!I do not remember)(?<!I dont remember)(?<!I never remember)"
    r"|\boff the record\b|\bbetween (?:us|you and me)\b(?=[,:])|\bnot (?:for|to be) (?:your |the )?(?:memory|record|saved|remembered|stored)\b"
    rf"|(?<!n't )(?<!not )(?<!never )\b(?:forget|scratch) (?:{_THIS}{_END}|(?:what |that )?I (?:just |ever )?(?:said|told|mentioned))"
    r"|\b(?:keep|leave) (?:this|that|it) out of (?:your )?(?:memory|notes)"
    r"|(?:[别別]|不要|不用|不必|无需|不需要|不许|请勿)(?:帮我|给我|把.{1,10}?)?"
    r"(?:[记記](?:住|下来?|[录錄]|着)?|保存|存下?来?|[记存写][进到入]记忆里?)"
    r"(?=[了啊哦哈吧呀]?(?:[，。！：,.!:\s]|$)|[这這我它])"
    r"|[当當]我[没沒](?:说|說|提)|忘[掉了]?(?:我?刚才|这件事|这个吧)|(?:听过|看完|听完)就忘|私下[说跟]",
    _I,
)
REMEMBER_BEFORE = re.compile(
    r"(?:(?:please|pls|can you|could you|I (?:want|need|would like|['’]d like) you to|also|and|"
    r"just|do|always),? )*"
    r"(?:(?:remember|memori[sz]e|(?:keep|bear) in mind|don['’]?t forget|do not forget|"
    r"(?:make a|take) note(?: of)?|note(?= that|:| down| this| for)(?: down)?|save(?= this| that))"
    r"(?! (?:to|when|how|what|where|who|why|if|the time)\b)"
    r"(?: (?:this|the following|that|it)(?= ?[:,.!]|$| for| to))?"
    r"(?: (?:for (?:later|next time|the future|future \w+)|about me|to memory))?"
    r"|for future reference)\b(?: that\b)?[\s:,.!—–-]*"
    r"|(?:[请請你]|麻烦你?|[帮幫给]我|一定|务必|要)*"
    r"(?:[记記](?:住|好|牢|一下|下来?|着|一笔|录一下)|牢记|备忘(?=[：:])|(?:别忘了|记得)(?=我|咱|[，：,:]))"
    r"(?:这[一件]?[点条个事](?=[，：。,:]|$))?[了啊哦哈]?[\s，：。！,:]*",
    _I,
)
REMEMBER_AFTER = re.compile(
    r"[,;—–-]\s*(?:so |and )?(?:please )?(?:remember|note|don['’]t forget|keep|bear)"
    r"(?: (?:that|this|it))?(?: in mind| down)?(?: for (?:later|next time|the future))?(?:,? please)?[.!]*$"
    r"|[，,；\s](?:[请請你]|麻烦你?|[帮幫给]我|这[个点条]|要)*"
    r"(?:[记記](?:住|好|一下|下来?|着)|别忘了)[了啊哦哈吧]?[。！!]*$",
    _I,
)
FILLER = re.compile(
    r"(?:(?:(?:by the way|btw|(?:just )?fyi|for (?:your information|context|reference|the record|"
    r"background|what it['’]s worth)|just so you know|just to (?:be clear|clarify|let you know)|"
    r"(?:just a |quick )?heads[ -]up|you should know(?: that)?|"
    r"(?:I should|I forgot to|did I) mention(?: that)?|as (?:I said|you know|I mentioned)|"
    r"to be honest|honestly|actually|anyway|basically|also|oh|um+|uh+|hmm+|ugh|and|but|so(?! far)|"
    r"yeah|yep|yes|okay|ok|hey|hi|lol)(?![\w'’-])"
    r"|(?:well|no|nope|right|sure|thanks|thank you|great|hello|sorry|look|plus|correct|exactly|"
    r"that['’]s right|one more thing|quick note|side note|update|correction|reminder|important|"
    r"good news|unrelated|p\.?s\.?)(?=\s*[,:!—–]))[\s,:!—–-]*"
    r"|(?:顺便(?:说|提|告诉你|讲)?(?:一下|一句|一声|下)?|順便一提|另外|话说|其实|说实话|不过|但是|而且|所以"
    r"|(?:跟你说|告诉你|提醒你?|补充|说明|更正|纠正)(?:一下|一声|一句|一点|个事儿?|下)|[哦噢嗯唉哎呃]+|哈哈+)[\s，,：:]*"
    r"|(?:[对對]了?|对的|是的|没错|好的?|行|不对|不是|还有|那个|你好|谢谢|注意|是这样的?|对啊|跟你说)[，,：:！!]\s*)+",
    _I,
)
TRAILING_FILLER = re.compile(
    r"(?:[, ]+(?:by the way|btw|fyi|lol|haha|tbh|just so you know)|, (?:though|thanks|please|ok|okay)"
    r"|[，,](?:谢谢|哈哈+)|[啊呀哦啦嘛哈]{1,4})(?=[.!。！]*$)",
    _I,
)
STANDING = re.compile(
    r"\b(?:always|never|from now on|going forward|in (?:the )?future|whenever|every time|"
    r"by default|from here on|as a rule)\b|以后|以後|今后|往后|一律|每次|永远|始终|默认|统一|从现在[起开]|凡是",
    _I,
)
UNREAL = re.compile(
    r"^(?:suppose|supposing|imagine|pretend|assume|assuming|hypothetically|what if|let['’]s (?:say|"
    r"pretend|imagine|assume|role-?play|play)|say (?:I|we)\b|if (?:I|we) (?:were|had|was)\b|"
    r"(?:for|in) (?:this|a|my|the) (?:role-?play|story|novel|scenario|hypothetical)|role-?play|act as)"
    r"|^(?:假[设設如装裝定]|想象一下|设想|打个比方|比方说|(?:我们|咱们)?来?玩个|你来?扮演|角色扮演)",
    _I,
)
JOKING = re.compile(r"\b(?:just kidding|only joking|jk)\b|开玩笑的|开个玩笑|逗你的|骗你的", _I)
ABOUT_SELF = re.compile(r"\b(?:I|me|my|mine|myself|im)\b|我(?![们們司方])|本人|俺", _I)
PRIVATE_MATTER = re.compile(
    r"\b(?:allerg|diagnos|pregnan|divorc|medicat|surgery|therap|salary|mortgage|diabet|cancer|"
    r"depress|wife|husband|daughter|girlfriend|boyfriend)"
    r"|过敏|确诊|怀孕|离婚|手术|月薪|年薪|房贷|糖尿病|抑郁|老婆|老公|女儿|儿子|[女男]朋友",
    _I,
)


def strip_fillers(sentence: str) -> str:
    if filler := FILLER.match(sentence):
        sentence = sentence[filler.end() :]
    return TRAILING_FILLER.sub("", sentence).strip()
