"""How a model can fail. Messages are shown to users and logged: no keys and no user text."""


class ModelError(Exception):
    pass


class ModelUnavailable(ModelError):
    """Waiting may help."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ModelRefused(ModelError):
    """Waiting does not help: a wrong key, no credit, or a request that the model will not take."""


class InputRefused(ModelRefused):
    """The model will not take this input, though it may take others."""


class BadModelAnswer(ModelError):
    """The answer was empty, cut off or not of the shape asked for."""
