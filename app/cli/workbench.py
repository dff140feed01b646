"""`banz workbench`."""

import os
import socket
import threading
import webbrowser

import click


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8766,
    show_default=True,
    help="On 127.0.0.1; 0 takes any free one.",
)
@click.option("--browser/--no-browser", default=True, help="Open the page.  [default: open]")
def workbench(port: int, browser: bool) -> None:
    """Open the memory page, with this computer's notes and status."""
    from app.device.client import current_login
    from app.device.errors import DeviceError
    from app.workbench import site
    from app.workbench.door import Door

    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on port {port} ({os.strerror(error.errno or 0)})."
            " Choose another with --port."
        ) from None
    try:
        server = f"It shows the memories at {current_login().url}."
    except DeviceError as error:
        server = f"{error.detail} Device notes work meanwhile."

    door = Door()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    link = f"{url}/#code={door.link_code}"
    click.echo(
        f"The workbench is running at {url}\n"
        f"  Open it (the link works once):  {link}\n  {server}\n  Stop with Ctrl-C."
    )
    if browser:
        # Some browsers' commands return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with listener:
        site.serve(door, listener)
