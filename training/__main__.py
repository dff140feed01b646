"""Train every model of the built-in learner: `python -m training`."""

from training import relations, tagger

tagger.main()
relations.train()
