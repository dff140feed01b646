"""A client for banz memory: `Banz` for the usual case, and `api` for every operation."""

from .client import AuthenticatedClient, Client
from .connection import BanzError, BanzUnavailable
from .memory import Banz, Recalled, TurnContext, UserMemory

__all__ = (
    "AuthenticatedClient",
    "Banz",
    "BanzError",
    "BanzUnavailable",
    "Client",
    "Recalled",
    "TurnContext",
    "UserMemory",
)
