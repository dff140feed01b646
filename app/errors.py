"""Errors that a caller can act on. Each has an HTTP status and a stable code."""

from collections.abc import Mapping
from typing import Any, ClassVar


class BanzError(Exception):
    status: ClassVar[int]
    code: str

    def __init__(
        self,
        detail: str,
        *,
        code: str | None = None,
        reason: str | None = None,
        params: Mapping[str, str | int | float] | None = None,
        **facts: Any,
    ) -> None:
        """`reason` tells apart the cases of one code, and `params` are the values in `detail`.

        With those two, a client can word the refusal in its own language.
        """
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.reason = reason or self.code
        self.params = dict(params or {})
        self.facts = facts


class Malformed(BanzError):
    status, code = 400, "malformed_request"


class Unauthenticated(BanzError):
    status, code = 401, "unauthenticated"


class Forbidden(BanzError):
    status, code = 403, "forbidden"


class NotFound(BanzError):
    status, code = 404, "not_found"


class TooSlow(BanzError):
    status, code = 408, "request_timeout"


class Conflict(BanzError):
    status, code = 409, "conflict"


class StaleVersion(BanzError):
    status, code = 412, "stale_version"


class TooLarge(BanzError):
    status, code = 413, "too_large"


class Invalid(BanzError):
    status, code = 422, "invalid"


class RateLimited(BanzError):
    status, code = 429, "rate_limited"


class Unavailable(BanzError):
    status, code = 503, "unavailable"


class StartupError(Exception):
    """The service cannot start. The message says why, and what to do."""
