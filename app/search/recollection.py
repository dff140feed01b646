"""Telling a message that asks for a recollection without saying of what."""

import re

from app.search.stopwords import STOPWORDS
from app.search.terms import words

# By line: remembering, conversing, concluding, doing, summing up, what is summed up, and filler.
_ENGLISH = """
remember recall recollect remind refresh jog forgot forgotten know knew known learn learnt memory
  store save keep kept hold gather collect pick record note file think
tell told say said talk discuss chat speak spoke spoken conversation session mention ask
  share bring brought suggest recommend
decide decision agree settle conclude conclusion choose chose chosen figure end outcome result
work happen go went gone come came get got done make made cover finish accomplish leave left
  progress look finalize
give gave show list print dump walk run fill catch describe summarize summarise summary sum recap
  review overview rundown
everything anything something thing stuff information info data fact detail topic subject point
  takeaway highlight profile preference person personal user life story kind sort myself
much many far well again back up out off over through down else new main key important quick brief
  short little bit exactly actually really currently already now right still even curious wonder
  like want need let see based past previous earlier time morning afternoon evening night whats
  abt u pls don didn not
"""
_CHINESE = """
记得 记住 记忆 记下 记录 记 想起 回忆 提醒 忘记 忘 知道 了解 认识 熟悉 清楚 掌握 觉得 印象
  保存 存储 存 收集
告诉 讲 聊天 聊 谈论 谈 讨论 商量 交流 沟通 对话 交代 提到 提起 提 问题 问 建议
决定 确定 敲定 定下 定 达成 共识 结论 结果
做 干嘛 干 忙 弄 搞 处理 完成 工作 发生 发 进展 进度
总结 回顾 复盘 梳理 整理 概括 介绍 描述 形容 列出 列 展示 看
所有 全部 一切 事情 事儿 事 东西 内容 信息 资料 情况 话题 要点 重点 个人 人 偏好 喜好 画像
关于 有关 跟 咱 俩 来着 里面 里 眼中 心中 样
  下 出 起 主要 重要 简单 大概 具体 到底 究竟 最后 最终 目前
  为止 现在 之前 以前 上午 下午 晚上 早上 时候 那天 麻烦 多 没
"""
_VOCABULARY = {*_ENGLISH.split(), *_CHINESE.split(), *STOPWORDS}
_STEMS = frozenset(words(" ".join(filter(str.isascii, _VOCABULARY))))
# A segmenter joins particles to Chinese verbs as it pleases, so its cuts are not gone by.
_CHINESE_WORD = re.compile(
    "|".join(sorted((w for w in _VOCABULARY if not w.isascii()), key=lambda w: (-len(w), w)))
)

_KNOWN_ABOUT_ME = re.compile(
    r"\byou\b.{0,30}\b(?:kn[eo]w|remember|recall|learn)\w*\b.{0,20}\b(?:about|of) me\b"
    r"|[对對]我.{0,5}(?:了解|印象)|[关關][于於]我的?(?:一切|所有|事|信息|[记記][忆憶])"
)
_KNOWING = r"(?:知道|了解|熟悉|清楚|掌握|[认認][识識]|[记記存])"
_OF_THE_SPEAKER = re.compile(
    "|".join(
        [
            # The speaker as the matter.
            r"\b(?:about|abt|know|remember|describe) (?:me|myself)\b|\byou\b.{0,20} o[nf] me\b",
            r"[关關][于於]我(?![们們])|[对對]我(?![们們来來说說])|我(?:有[关關])?的事|眼[中里裡]的?我",
            rf"(?:{_KNOWING}|介[绍紹]|描述|形容)(?:[了得住的]|一?下|多少)*我(?![们們想要])",
            # Who they are.
            r"\b(?:who|what (?:kind|sort) of)\b.{0,15} (?:am i|i am)\b",
            r"我是(?:[谁誰]|.{0,4}[样樣]的)",
            # What is kept.
            r"\bmy (?:\w+ )?(?:profile|memories|preferences|details)\b|\byour memor(?:y|ies)\b",
            r"\b(?:what|everything)\b.{0,30}\byou\b.{0,10} (?:remember|recall|saved|stored)",
            r"\byou\b.{0,10} on file\b",
            r"(?<![帮幫给給])我.{0,4}(?:信息|[资資]料|情[况況]|[偏喜]好|[画畫]像)|的[记記][忆憶]",
            rf"你.{{0,4}}{_KNOWING}.{{0,4}}(?:什[么麼]|啥|哪些)(?![吗嗎])|我.{{0,4}}[记記][忆憶]",
        ]
    )
)


def names_no_subject(text: str) -> bool:
    """It has only the words in which one asks what was said, done or kept."""
    others = "".join(word for word in words(text) if word not in _STEMS)
    return not _CHINESE_WORD.sub("", others)


def asks_only_about_the_speaker(folded: str) -> bool:
    """As "what do you know about me?" does."""
    return bool(_OF_THE_SPEAKER.search(folded)) and names_no_subject(folded)


def appeals_to_what_is_known(folded: str) -> bool:
    """As "from what you know about me, which laptop?" does."""
    return bool(_KNOWN_ABOUT_ME.search(folded))
