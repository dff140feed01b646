"""Making the built-in learner's models from the examples. Not part of the package."""
