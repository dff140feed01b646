"""`banz settings`: the account's, and this computer's own."""

from collections.abc import Callable

import click

from app.cli.shared import output
from app.cli.shared.command import Group
from app.device import settings as this_computer
from app.device.client import Client, Json
from app.device.errors import DeviceError

_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_SETTERS: dict[str, Callable[[str], None]] = {
    "hand_over": lambda value: this_computer.set_hand_over(bool(_typed(value, like=True))),
    "recall_on": lambda value: this_computer.set_recall_on(value.replace("-", "_")),
}


@click.group(cls=Group)
def settings() -> None:
    """Show and change settings."""


@settings.command("list")
def list_settings() -> None:
    """Show them all."""
    with Client() as client:
        _show(client.get("/v1/settings") | _of_this_computer())


@settings.command("set")
@click.argument("name")
@click.argument("value")
def set_setting(name: str, value: str) -> None:
    """Change one, such as `review_mode manual` or `hand_over off`."""
    name = name.replace("-", "_")
    if name in _SETTERS:
        _SETTERS[name](value)
        _show({name: _of_this_computer()[name]})
        return
    with Client() as client:
        known = client.get("/v1/settings")
        if name not in known:
            raise DeviceError(f"There is no setting {name}. Try: {', '.join([*known, *_SETTERS])}.")
        typed = _typed(value, like=known[name])
        changed = client.call("PATCH", "/v1/settings", {name: typed})
    this_computer.keep_account_settings(changed)
    _show({name: changed[name]})


def _of_this_computer() -> Json:
    return {"hand_over": this_computer.hands_over(), "recall_on": this_computer.recall_on()}


def _typed(value: str, like: object) -> object:
    if not isinstance(like, bool):
        return click.INT(value) if isinstance(like, int) else value
    if value.lower() not in _SWITCH_WORDS:
        raise DeviceError(f"This setting is on or off, not “{value}”.")
    return _SWITCH_WORDS[value.lower()]


def _show(values: Json) -> None:
    rows = (
        [
            name,
            ("on" if value else "off") if isinstance(value, bool) else value,
            "this computer" if name in _SETTERS else "your account",
        ]
        for name, value in values.items()
    )
    output.answer(values, output.table(["SETTING", "VALUE", "FOR"], rows))
