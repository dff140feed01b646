"""Two learners behind one interface, `base.Learner`."""

from app.learners.builtin.learner import BuiltinLearner
from app.learners.chat.learner import ChatLearner

__all__ = ["BuiltinLearner", "ChatLearner"]
