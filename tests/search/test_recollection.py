"""Messages that ask for the profile or for a day, in many wordings, and some that only seem to."""

from datetime import date

from app.search.query import read_query

ABOUT_THE_SPEAKER = """
What do you know about me?
Tell me everything you remember about me
what have you got on me
What have you learned about me so far?
Who am I?
Do you remember me?
What do you remember?
Show me my memories
List all my saved memories
What's in your memory?
Can you give me a quick rundown of what you know about me?
What personal details do you have on file for me?
Describe me
Summarize what you've picked up about me over time
How well do you know me?
what do u know abt me
What are my preferences?
Based on our past conversations, what do you know about me?
I'm curious, what exactly do you currently know about me?
Share a short overview of who I am
What data are you keeping about me?
Do you know who I am?
Tell me about myself
What kind of user am I?
what info have you saved
聊聊你认识的我
你觉得我是怎样的人
你知道哪些和我有关的事
你了解我多少？
你都记得我什么？
关于我你知道些什么
把你记得的关于我的一切都告诉我
我是谁
你还记得我吗
说说你对我的印象
你都记住了些什么
你的记忆里有什么
介绍一下我
我是个什么样的人
你存了我哪些个人信息？
列一下我的所有记忆
你目前掌握了我的哪些资料
你對我了解多少
到目前为止你对我有哪些了解
简单总结一下我的情况
你眼中的我是什么样的
我的个人资料有哪些
你到底知道我多少事
描述一下我这个人
你保存了哪些关于我的记录
"""
ABOUT_SOMETHING_ELSE = """
What do you know about my car?
What do you know about Rust?
Tell me about Deno
remember me to Bob
Tell me a joke
show me
tell me more
give me a summary
describe it to me
What is memory?
fix the memory leak
Show my profile page
Do you remember my address?
Can you help me?
go on
is it on me?
我是这样想的
帮我整理一下资料
tell me everything
remember this
please remember that
save it for me
show me the data
list my records
你知道我的地址吗
你对我的代码有什么看法
介绍一下 Rust
告诉我
帮我总结一下
记住这个
给我说说
你知道吗
对我来说太难了
帮我记一下
我知道了
我记住了
给我介绍一下
你知道我想做什么吗
"""
ONLY_A_TIME = """
What did we decide yesterday?
what did we talk about last Tuesday?
What were we working on yesterday?
Remind me what we covered last week
Can you recap yesterday's conversation?
What did I tell you yesterday?
Catch me up on yesterday
Where did we leave off yesterday?
What were the main takeaways from last Tuesday?
Give me a quick summary of what we did last week
What topics came up yesterday?
what was I up to on Friday
Any decisions from yesterday?
What did we settle on yesterday?
What did we end up going with yesterday?
What did you suggest 3 days ago?
Refresh my memory on last Monday's discussion
what did we figure out this morning
What was the conclusion yesterday?
What did I bring up last month?
What did we accomplish yesterday?
I forgot what we were chatting about yesterday
我们昨天决定了什么？
上周二我们聊了啥
昨天都说了些什么
帮我回顾一下昨天的对话
昨天聊到哪儿了
前天我们讨论的结果是什么
上周我跟你提过什么
昨天我们敲定了哪些事
总结一下上周的讨论要点
昨天的话题是什么来着
今天上午我们干了啥
昨天我问了你什么问题
上个月我们主要聊了些什么
昨天最后怎么定的
我忘了昨天说啥了
昨天有什么进展
昨天我們聊了什麼
上周五你给了我什么建议
复盘一下昨天
昨天咱们完成了哪些工作
提醒我一下昨天聊的内容
昨天达成了什么共识
"""
A_TIME_AND_A_SUBJECT = """
What did I eat yesterday?
What's the weather today?
What did we decide about the cache yesterday?
yesterday's build failed
昨天吃了什么
今天天气怎么样
昨天的部署为什么失败
我今天很累
Who won yesterday?
"""


def lines(text):
    return text.strip().splitlines()


def test_which_messages_want_the_profile():
    asked = lines(ABOUT_THE_SPEAKER) + lines(ABOUT_SOMETHING_ELSE)
    wanting = [text for text in asked if read_query(text).wants_the_profile]
    assert wanting == lines(ABOUT_THE_SPEAKER)


def test_which_messages_name_only_a_time():
    def names_only_a_time(text):
        query = read_query(text)
        return query.names_only(query.periods(date(2026, 3, 18)))

    asked = lines(ONLY_A_TIME) + lines(A_TIME_AND_A_SUBJECT)
    assert list(filter(names_only_a_time, asked)) == lines(ONLY_A_TIME)
