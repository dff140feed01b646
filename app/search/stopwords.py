"""Words that say nothing about what a query is after."""

_ENGLISH = """
a about after all also am an and any are as at be been before being but by can could d did do does
doing for from had has have he hello her here hers hey hi him his how i if in into is it its just ll
m me my of ok okay on or our ours please re s she should so some t than thank thanks that the their
them then there these they this those to us ve very was we were what when where which who whom why
will with would you your yours
"""
_CHINESE = """
的 了 着 过 地 得 吗 呢 吧 啊 呀 哦 嗯 哈 么 是 在 有 和 与 及 或 也 都 就 还 又 很
把 被 给 对 从 到 让 会 要 能 想 说 我 你 您 他 她 它 这 那 哪 谁 啥 几 个 些 请 帮
来 去 一 不 好 我们 你们 他们 她们 咱们 这个 那个 这些 那些 这样 那样 什么 怎么 怎样 怎么样
如何 为什么 哪个 哪些 哪里 哪儿 多少 多久 一个 一下 一些 可以 是否 是不是 有没有 请问 帮忙 帮我
你好 您好 谢谢 好的 而且 但是 因为 所以 如果 然后 就是 还是 还有 已经
"""

STOPWORDS = frozenset((_ENGLISH + _CHINESE).split())
