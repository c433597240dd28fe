"""Accounts."""

from typing import Annotated

import typer

from measurand.cli.options import Format, OutputFormat, open_workspace

commands = typer.Typer()
users = typer.Typer(no_args_is_help=True, help="Manage who may sign in.")
commands.add_typer(users, name="users")

Name = Annotated[str, typer.Argument(help="The user's name.")]
Address = Annotated[str, typer.Option("--url", help="The address at which the pages are served.")]
_USUAL_ADDRESS = "http://127.0.0.1:8000"


@users.command("list")
def list_users(output: OutputFormat = Format.TABLE) -> None:
    """List the users."""
    from measurand.cli.output import print_rows
    from measurand.services import accounts

    with open_workspace().database.read() as session:
        rows = [(user.name, bool(user.password_hash)) for user in accounts.all_accounts(session)]
    print_rows(("user", "has_password"), rows, output)


@users.command()
def add(name: Name, address: Address = _USUAL_ADDRESS) -> None:
    """Add a user, and print a link that signs them in once."""
    from measurand.services import accounts

    with open_workspace().database.write() as session:
        token = accounts.issue_link(accounts.create(session, name))
    print(accounts.link(address, token))


@users.command()
def link(name: Name, address: Address = _USUAL_ADDRESS) -> None:
    """Print a new link that signs a user in once."""
    from measurand.services import accounts

    with open_workspace().database.write() as session:
        token = accounts.issue_link(accounts.named(session, name))
    print(accounts.link(address, token))


@users.command()
def password(name: Name) -> None:
    """Ask for a user's new password, and sign them out everywhere."""
    from measurand.services import accounts

    workspace = open_workspace()
    with workspace.database.read() as session:
        accounts.named(session, name)
    chosen = typer.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    with workspace.database.write() as session:
        accounts.set_password(accounts.named(session, name), chosen)
