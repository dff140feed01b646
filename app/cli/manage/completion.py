"""`banz completion`."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for shell completion.

    \b
    bash, zsh:  eval "$(banz completion bash)"
    fish:       banz completion fish | source
    """
    script = get_completion_class(shell)
    assert script, "click knows each of these shells"
    click.echo(script(ctx.find_root().command, {}, "banz", "_BANZ_COMPLETE").source())
