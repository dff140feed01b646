"""`banz folders`: which scope the conversations in a folder belong to."""

from pathlib import Path

import click

from app.cli.shared import names, output
from app.cli.shared.command import Group
from app.device import settings
from app.device.client import Client
from app.device.errors import DeviceError

_existing_folder = click.argument(
    "folder", default=".", type=click.Path(path_type=Path, exists=True, file_okay=False)
)


@click.group(cls=Group)
def folders() -> None:
    """Bind folders to projects and topics, or switch them off."""


@folders.command("list")
def list_folders() -> None:
    """List the folders that are bound or off."""
    bound = settings.bound_folders()
    try:
        with Client() as client:
            scopes = names.Scopes(client)
            paths = {scope_id: scopes.path(scope_id) for scope_id in bound.values()}
    except DeviceError:
        paths = {}
    off = settings.folders_off()
    items = [
        {
            "folder": folder,
            "scope_id": bound.get(folder),
            "scope": paths.get(bound.get(folder, "")),
            "off": folder in off,
        }
        for folder in sorted({*bound, *off})
    ]
    rows = (["(off)" if i["off"] else i["scope"] or i["scope_id"], i["folder"]] for i in items)
    page = {"items": items, "next_cursor": None, "total": len(items)}
    output.listing(page, ["SCOPE", "FOLDER"], rows, "No folder is bound.")


@folders.command()
@click.argument("scope")
@_existing_folder
def bind(scope: str, folder: Path) -> None:
    """Recall from and learn for SCOPE in a folder and those below it."""
    with Client() as client:
        scopes = names.Scopes(client)
        scope_id = client.get(f"/v1/scopes/{scopes.id(scope)}")["id"]
        path = scopes.path(scope_id)
    settings.bind(folder, scope_id)
    bound = {"folder": str(folder.resolve()), "scope_id": scope_id, "scope": path}
    output.answer(bound, f"Bound {folder.resolve()} to {path}.")
    if settings.is_off(folder):
        output.hint("It is switched off. `banz folders on` lets the binding take effect.")


@folders.command()
@click.argument("folder", default=".", type=click.Path(path_type=Path))
def unbind(folder: Path) -> None:
    """Remove a folder's binding."""
    settings.unbind(folder)
    output.answer({"folder": str(folder.resolve())}, f"Unbound {folder.resolve()}.")


@folders.command("off")
@_existing_folder
def switch_off(folder: Path) -> None:
    """Keep memory out of a folder and those below it: nothing is recalled, kept or sent."""
    settings.switch_folder(folder, on=False)
    place = str(folder.resolve())
    output.answer({"folder": place, "off": True}, f"Memory is off in {place}.")


@folders.command("on")
@click.argument("folder", default=".", type=click.Path(path_type=Path))
def switch_on(folder: Path) -> None:
    """Switch a folder on again."""
    settings.switch_folder(folder, on=True)
    if above := settings.switched_off_at(folder):
        raise DeviceError(
            f"{folder.resolve()} is off because {above} is. Switch that on,"
            " or give this one a binding of its own: `banz folders bind personal`."
        )
    place = str(folder.resolve())
    output.answer({"folder": place, "off": False}, f"Memory is on in {place}.")
