"""`banz folders`: which scope the conversations in a folder belong to."""

from pathlib import Path

import click

from app.cli.shared import names, output
from app.cli.shared.command import Group
from app.device import settings
from app.device.client import Client
from app.device.errors import DeviceError


@click.group(cls=Group)
def folders() -> None:
    """Bind folders to projects and topics."""


@folders.command("list")
def list_folders() -> None:
    """List the bound folders."""
    bound = settings.bound_folders()
    try:
        with Client() as client:
            scopes = names.Scopes(client)
            paths = {scope_id: scopes.path(scope_id) for scope_id in bound.values()}
    except DeviceError:
        paths = {}
    items = [
        {"folder": folder, "scope_id": scope_id, "scope": paths.get(scope_id)}
        for folder, scope_id in sorted(bound.items())
    ]
    rows = ([item["scope"] or item["scope_id"], item["folder"]] for item in items)
    page = {"items": items, "next_cursor": None, "total": len(items)}
    output.listing(page, ["SCOPE", "FOLDER"], rows, "No folder is bound.")


@folders.command()
@click.argument("scope")
@click.argument(
    "folder", default=".", type=click.Path(path_type=Path, exists=True, file_okay=False)
)
def bind(scope: str, folder: Path) -> None:
    """Recall from and learn for SCOPE in a folder and those below it."""
    with Client() as client:
        scopes = names.Scopes(client)
        scope_id = client.get(f"/v1/scopes/{scopes.id(scope)}")["id"]
        path = scopes.path(scope_id)
    settings.bind(folder, scope_id)
    bound = {"folder": str(folder.resolve()), "scope_id": scope_id, "scope": path}
    output.answer(bound, f"Bound {folder.resolve()} to {path}.")


@folders.command()
@click.argument("folder", default=".", type=click.Path(path_type=Path))
def unbind(folder: Path) -> None:
    """Remove a folder's binding."""
    settings.unbind(folder)
    output.answer({"folder": str(folder.resolve())}, f"Unbound {folder.resolve()}.")
