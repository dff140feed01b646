"""The learner that needs no chat model."""
