"""What can go wrong on this computer, or between it and the server."""

from typing import Any


class DeviceError(Exception):
    """`detail` says what happened and what to do. `status` is the nearest HTTP status."""

    status = 422
    code = "invalid"

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail

    @property
    def problem(self) -> dict[str, Any]:
        """In the shape of the API's errors."""
        return {"status": self.status, "code": self.code, "detail": self.detail}


class NotFound(DeviceError):
    status, code = 404, "not_found"


class Ambiguous(DeviceError):
    status, code = 422, "ambiguous"


class Duplicate(DeviceError):
    status, code = 409, "duplicate"


class NotLoggedIn(DeviceError):
    status, code = 401, "not_logged_in"


class ServerAway(DeviceError):
    status, code = 503, "server_away"


class TimedOut(ServerAway):
    status, code = 504, "timed_out"


class Refused(DeviceError):
    """The server answered with an error of its own."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.status, self.code = problem["status"], problem["code"]
        self._problem = problem

    @property
    def problem(self) -> dict[str, Any]:
        return self._problem
