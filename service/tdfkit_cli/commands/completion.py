"""tdfkit completion"""

import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, options and paths.

    \b
    bash, in ~/.bashrc:       eval "$(tdfkit completion bash)"
    zsh, in ~/.zshrc:         eval "$(tdfkit completion zsh)"
    fish, in config.fish:     tdfkit completion fish | source
    PowerShell, in $PROFILE:  tdfkit completion powershell | Out-String | Invoke-Expression
    """
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(context.find_root().command, {}, "tdfkit", "_TDFKIT_COMPLETE").source())
