"""How a model can fail. Messages are shown to users and logged: no keys and no user text."""


class ModelError(Exception):
    reason = "model_failed"
    """A stable code, by which a client can word the failure in its own language."""

    def __init__(self, message: str, *, reason: str | None = None) -> None:
        super().__init__(message)
        self.reason = reason or self.reason


class ModelUnavailable(ModelError):
    """Waiting may help."""

    reason = "model_unavailable"

    def __init__(
        self, message: str, retry_after: float | None = None, *, reason: str | None = None
    ) -> None:
        super().__init__(message, reason=reason)
        self.retry_after = retry_after


class ModelRefused(ModelError):
    """Waiting does not help: a wrong key, no credit, or a request that the model will not take."""

    reason = "model_refused"


class InputRefused(ModelRefused):
    """The model will not take this input, though it may take others."""

    reason = "model_request_refused"


class BadModelAnswer(ModelError):
    """The answer was empty, cut off or not of the shape asked for."""

    reason = "model_bad_answer"
