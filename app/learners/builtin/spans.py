"""From the tagger's odds for each word to the stretches of a message that matter."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from app.inference.embedder import Vectors
from app.learners.base import DropReason
from app.learners.builtin.tagger import WORD, Context, Label, Tagger
from app.learners.language import cues
from app.learners.language.prose import own_sentences
from app.text.normalize import HAN
from app.text.sentences import SENTENCE_END

LIKELY = 0.5
_POSSIBLE, _CERTAIN = 0.15, 0.9
_WINDOW_WORDS = 160
# People speak for themselves at the ends of a long message; its middle is mostly pasted.
_END_WINDOWS = 3
_MIDDLE_DISCOUNT = 0.6
_JOINED_CHARS = 200
_BRIDGED_WORDS = 2
# In log-odds. A memory that ends in mid-phrase is worse than one with a few words too many.
_CUT_AT_A_JOINT, _CUT_AT_AN_OPENING, _CUT_ELSEWHERE = 3.0, 9.0, 20.0
_MOST_OF_A_WORD = 2.0
_JOINT = re.compile(
    r"(?:and|but|so|can|could|what|how|any|please|pls|btw)\b|[帮幫请請]"
    rf"|(?<=\b(?:and|but|btw|fyi) )|(?<=[{HAN}] )|(?<= )[{HAN}]",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(
    rf"(?<=[，；：])|(?<=[,;:]\s)|(?<=[^ -~],)|(?<= [—–-] )|(?<=\w—)|(?<=[{HAN}] )(?=[{HAN}])"
    r"|(?<= )(?=(?:and|with) (?:the |my |its )?(?:password|token|key))"
)
_WHY = re.compile("why|[为為]", re.IGNORECASE)
_LEADING_SIGN = re.compile(r"[`\"'“‘「《(（\[~/#@$¥€£]|(?<![^\W_])[.-]")
_TRAILING_SIGN = re.compile(r"[`\"'”’」》)）\]%+#/*°℃]")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    odds: Vectors
    """The probability of each label, over its words."""
    cued: bool
    """The user asked for it in set words, such as "remember that"."""
    refused: DropReason | None


class TaggedMessage:
    """Rules overrule the tagger where they are sure: on cue words, pasted text and secrets."""

    def __init__(self, text: str, context: Context, tagger: Tagger, *, cued_only: bool) -> None:
        self.text = text
        self._words = [word.span() for word in WORD.finditer(text)]
        self._starts = [start for start, _ in self._words]
        self._spoken = np.array([text[start].isalnum() for start in self._starts], bool)
        self._sentences = self._cuts(SENTENCE_END)
        self._clauses = sorted({*self._sentences, *self._cuts(_CLAUSE_END)})
        self.own = own_sentences(text)
        self._own_letters = "\n".join(map(_letters, self.own))
        self._odds = np.zeros((len(self._words), len(Label)), np.float32)
        self._tag(context, tagger)
        self._unruled = self._odds.copy()
        self._cued = np.zeros(len(self._words), bool)
        self._follow_cues()
        self._opens = self._odds[:, Label.OPENS] > LIKELY
        if cued_only:
            self._odds[~self._cued, : Label.PRIVATE] = 0

    def spans(self, label: Label) -> list[Span]:
        """All that may have this label, likely or not."""
        groups: list[tuple[list[int], DropReason | None]] = []
        for first, last in pairwise(self._clauses):
            runs = self._runs(label, first, last)
            for run in runs if runs and cues.strip_fillers(self._slice(first, last)) else ():
                refused = self._refusal(first, last, run)
                if groups and groups[-1][1] == refused and self._continues(groups[-1][0], run):
                    groups[-1][0].extend(run)
                else:
                    groups.append((run, refused))
        return [self._span(places, refused) for places, refused in groups]

    def whole(self) -> Span:
        """What the tagger alone makes of a text that has words."""
        return Span(0, len(self.text), self._unruled.mean(axis=0), cued=False, refused=None)

    def last_sentence(self) -> Span | None:
        """The last of the writer's own statements, whatever the tagger made of it."""
        stated = [each for each in self.own if not each.endswith(("?", "？"))]
        start = self.text.rfind(stated[-1]) if stated else -1
        words = self._range(start, start + len(stated[-1])) if start >= 0 else slice(0, 0)
        places = self._spoken_places(words.start, words.stop)
        if not places:
            return None
        return self._span(places, self._refusal(words.start, words.stop, places))

    def _tag(self, context: Context, tagger: Tagger) -> None:
        windows = list(self._windows())
        del windows[_END_WINDOWS:-_END_WINDOWS]
        for number, (first, last) in enumerate(windows):
            # How a message opens tells what the rest of it is.
            seen = Context(user=self.text) if number else context
            self._odds[first:last] = _probability(tagger.tag(self._slice(first, last), seen))
            if 0 < number < len(windows) - 1:
                self._odds[first:last, Label.FACT] *= _MIDDLE_DISCOUNT
        # In a long message, one sentence of the writer's own is drowned by what it stands beside.
        for first, last in [self._sentences[:2], self._sentences[-2:]] * (len(windows) > 2):
            last = min(last, first + _WINDOW_WORDS)
            alone = _probability(tagger.tag(self._slice(first, last), context))
            if np.median(alone[:, Label.FACT]) > _CERTAIN:
                self._odds[first:last] = alone

    def _windows(self) -> Iterator[tuple[int, int]]:
        first = 0
        while first < len(self._words):
            reach = first + _WINDOW_WORDS
            last = self._sentences[bisect_left(self._sentences, reach + 1) - 1]
            last = last if last > first else reach
            yield first, last
            first = last

    def _follow_cues(self) -> None:
        previous, end, announced = slice(0, 0), 0, False
        for sentence in self.own:
            if (start := self.text.find(sentence, end)) < 0:
                continue
            end = start + len(sentence)
            whole = self._range(start, end)
            if forgotten := cues.to_forget(sentence):
                self._overrule(Label.FORGET, self._part(forgotten, start), within=whole)
            elif cues.JOKING.search(sentence):
                self._odds[previous, Label.FACT] = self._odds[whole, Label.FACT] = 0
            elif (asked := cues.to_remember(sentence)) is None:
                if announced:
                    self._keep(whole)
                elif question := cues.question_in(sentence):
                    asks = self._part(question, start)
                    # "Could you always answer in French?" asks nothing.
                    is_rule = self._odds[asks, Label.STANDING].mean() > LIKELY
                    self._odds[asks, Label.FACT] *= is_rule and not _WHY.match(question)
                previous = whole if cues.says_something(sentence) else previous
            elif cues.says_something(asked) or self._is_fact(self._part(asked, start)):
                self._keep(self._part(asked, start), within=whole)
            elif sentence.endswith((":", "：")):
                announced = True
            elif asked and sentence.rstrip(".。!！").endswith(asked.rstrip(".。!！")):
                continue  # "Remember that this matters."
            elif previous.stop:
                self._keep(previous)
            else:
                self._overrule(Label.POINTS_BACK, whole, within=whole)

    def _keep(self, words: slice, within: slice | None = None) -> None:
        """A request that follows what the tagger takes for the fact is still left out."""
        last = words.stop
        if len(tagged := np.flatnonzero(self._odds[words, Label.FACT] > LIKELY)):
            last = min(
                last, self._clauses[bisect_left(self._clauses, words.start + tagged[-1] + 1)]
            )
        self._overrule(Label.FACT, slice(words.start, last), within or words)

    def _overrule(self, label: Label, words: slice, within: slice) -> None:
        self._odds[within, : Label.OPENS] = 0
        self._odds[words, label] = self._odds[words.start : words.start + 1, Label.OPENS] = 1
        self._cued[words] = True

    def _is_fact(self, words: slice) -> bool:
        return words.stop > words.start and bool(self._odds[words, Label.FACT].mean() > LIKELY)

    def _runs(self, label: Label, first: int, last: int) -> list[list[int]]:
        """The likeliest choice of a clause's words, where each cut within it has a price."""
        if self._odds[first:last, label].max() <= _POSSIBLE:
            return []
        places = self._spoken_places(first, last)
        odds = self._odds[places, label].clip(1e-3, 1 - 1e-3)
        gains = np.log(odds / (1 - odds)) - np.log(_POSSIBLE / (1 - _POSSIBLE))
        # The tagger is often sure and wrong about one word. Rules are not.
        most = np.where(np.isin(self._odds[places, label], (0, 1)), np.inf, _MOST_OF_A_WORD)
        gains = gains.clip(-most, most)
        outside: tuple[float, list[list[int]]] = (0, [])
        inside: tuple[float, list[list[int]]] = (-np.inf, [])
        for place, gain in zip(places, gains.tolist(), strict=True):
            price = 0 if place == places[0] else self._price_of_a_cut(place)
            entered = (outside[0] - price, [*outside[1], []])
            outside = max(outside, (inside[0] - price, inside[1]))
            score, runs = max(inside, entered)
            inside = (score + gain, [*runs[:-1], [*runs[-1], place]])
        return max(outside, inside)[1]

    def _price_of_a_cut(self, before: int) -> float:
        start = self._starts[before]
        if self.text[start - 1] in "'’-_./:" and not self.text[start - 2].isspace():
            return np.inf
        if _JOINT.match(self.text, start) or self._cued[before] != self._cued[before - 1]:
            return _CUT_AT_A_JOINT
        return _CUT_AT_AN_OPENING if self._opens[before] else _CUT_ELSEWHERE

    def _continues(self, group: list[int], run: list[int]) -> bool:
        between = self._spoken_places(group[-1] + 1, run[0])
        following = self._slice((between or run)[0], run[-1] + 1)
        leans = cues.LEANS_BACK.match(following) or following.startswith(("so ", "所以"))
        leans = leans or ";" in self._slice(group[-1], run[0]) or not cues.says_something(following)
        is_near = len(between) <= _BRIDGED_WORDS and (leans or self._is_one_matter(group, run))
        fits = len(self._slice(group[0], run[-1] + 1)) <= _JOINED_CHARS
        return bool(is_near and (fits or self._cued[run[0]]))

    def _is_one_matter(self, group: list[int], run: list[int]) -> bool:
        first, second = (self._odds[places].mean(axis=0) > LIKELY for places in (group, run))
        same_sentence = len({bisect_right(self._sentences, at) for at in (group[-1], run[0])}) == 1
        # A clause with a reason seldom makes sense alone, while a rule should be pinned bare.
        cut_sooner = first[Label.STANDING] or second[Label.STANDING] or not same_sentence
        opens = self._odds[run[0], Label.OPENS] > (LIKELY if cut_sooner else _CERTAIN)
        if not same_sentence:
            kinds = [Label.SHARED, Label.STANDING]
            alike = (first[kinds] == second[kinds]).all()
            return bool(alike) and not opens
        # Clauses about work need each other; those about a person may be forgotten one by one.
        is_work = first[Label.SHARED] and second[Label.SHARED]
        alike = first[Label.TEMPORARY] == second[Label.TEMPORARY]
        both_of_me = all(self._slice(each[0], each[0] + 1) == "我" for each in (group, run))
        return bool(is_work and alike) or not (both_of_me or opens)

    def _refusal(self, first: int, last: int, run: list[int]) -> DropReason | None:
        at = bisect_right(self._sentences, first)
        sentence = self._slice(*self._sentences[at - 1 : at + 1])
        if cues.near_a_secret(self._slice(first, last), sentence):
            return "secret"
        is_own = _letters(self._slice(run[0], run[-1] + 1)) in self._own_letters
        return None if is_own else "not_own_words"

    def _span(self, places: list[int], refused: DropReason | None) -> Span:
        start, end = self._words[places[0]][0], self._words[places[-1]][1]
        # Signs that belong to a word, as in `~/bin`, C++ or 20%, go with it.
        while start and _LEADING_SIGN.match(self.text, start - 1):
            start -= 1
        while _TRAILING_SIGN.match(self.text, end):
            end += 1
        odds = self._odds[places].mean(axis=0)
        return Span(start, end, odds, bool(self._cued[places].any()), refused)

    def _cuts(self, pattern: re.Pattern[str]) -> list[int]:
        places = (bisect_left(self._starts, cut.start()) for cut in pattern.finditer(self.text))
        return sorted({0, *places, len(self._words)})

    def _part(self, part: str, after: int) -> slice:
        start = self.text.index(part, after)
        return self._range(start, start + len(part))

    def _range(self, start: int, end: int) -> slice:
        return slice(bisect_left(self._starts, start), bisect_left(self._starts, end))

    def _slice(self, first: int, last: int) -> str:
        return self.text[self._words[first][0] : self._words[last - 1][1]]

    def _spoken_places(self, first: int, last: int) -> list[int]:
        return [first + int(place) for place in np.flatnonzero(self._spoken[first:last])]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _probability(log_odds: Vectors) -> Vectors:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2), np.float32)
