"""An operator's commands for accounts. They need the database, and no running gateway."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from earmark.errors import EarmarkError

if TYPE_CHECKING:
    from earmark.runtime import Runtime
    from earmark.store.tables import UserRow

app = typer.Typer(name="users", help="Manage accounts (for hosting).", no_args_is_help=True)

Email = Annotated[str, typer.Argument(help="The account's email address.")]
DataDir = Annotated[Path | None, typer.Option(help="The data folder that Earmark serves from.")]


@app.command()
def invite(
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many links.")] = 1,
    data_dir: DataDir = None,
) -> None:
    """Print a link that lets one person sign up within a week."""
    from earmark_gateway.accounts import tokens

    runtime = _open(data_dir)
    with runtime.db.write() as tx:
        secrets = [tokens.issue(tx, "invite", None).secret for _ in range(count)]
    for secret in secrets:
        print(_link(runtime, "invite", secret))


@app.command()
def reset(email: Email, data_dir: DataDir = None) -> None:
    """Print a link that sets a new password, once, within a day. It replaces any earlier one."""
    from earmark_gateway.accounts import tokens

    runtime = _open(data_dir)
    user = _user(runtime, email)
    with runtime.db.write() as tx:
        tokens.revoke(tx, user.id, "reset")
        secret = tokens.issue(tx, "reset", user.id).secret
    print(_link(runtime, "reset", secret))


@app.command()
def remove(
    email: Email,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Delete an account with all its papers, audio, history and keys."""
    from earmark_gateway.accounts import users

    runtime = _open(data_dir)
    user = _user(runtime, email)
    if not yes:
        typer.confirm(f"Delete {user.email} and everything in the account?", abort=True)
    users.remove(runtime, user.id)
    print(f"Removed {user.email}.")


@app.command()
def adopt(email: Email, data_dir: DataDir = None) -> None:
    """Give an account the papers that were added while accounts were off."""
    from earmark_gateway.accounts import users

    runtime = _open(data_dir)
    user = _user(runtime, email)
    with runtime.db.write(alone=True) as tx:
        count = users.adopt_local_papers(tx, user.id)
    print(f"Papers given to {user.email}: {count}.")


@app.command()
def usage(
    month: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m"], help="In UTC. Default: this month.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    data_dir: DataDir = None,
) -> None:
    """List every account, with what it used in a month and what that cost on your keys."""
    from earmark_cli.usage_table import print_report
    from earmark_gateway.accounts.report import report

    runtime = _open(data_dir)
    with runtime.db.read() as db:
        figures = report(db, runtime.settings, f"{month or datetime.now(UTC):%Y-%m}")
    if as_json:
        print(figures.model_dump_json())
    else:
        print_report(figures)


def _open(data_dir: Path | None) -> "Runtime":
    """It makes no database: a link from a new one in the wrong folder would never work."""
    from sqlalchemy import inspect
    from sqlalchemy.exc import OperationalError

    from earmark.runtime import Runtime
    from earmark.settings import Settings, load
    from earmark.store.tables import TokenRow

    if data_dir:
        os.environ["EARMARK_DATA_DIR"] = str(data_dir)
    settings = load(Settings)
    where = "at EARMARK_DATABASE_URL" if settings.database_url else f"in {settings.data_dir}"
    try:
        if settings.database_url or settings.data_dir.is_dir():
            runtime = Runtime(settings)
            if inspect(runtime.db.engine).has_table(TokenRow.__tablename__):
                return runtime
    except OperationalError:
        raise EarmarkError(f"Cannot open the database {where}.") from None
    raise EarmarkError(f"There is no database {where}. `earmark migrate` makes one.")


def _user(runtime: "Runtime", email: str) -> "UserRow":
    from earmark_gateway.accounts import users

    with runtime.db.read() as db:
        if user := users.find(db, email):
            return user
    raise EarmarkError(f"There is no account for {email}.")


def _link(runtime: "Runtime", kind: str, secret: str) -> str:
    """A fragment is never sent to a server, so no proxy logs it."""
    base = runtime.settings.public_url or "http://127.0.0.1:8000"
    return f"{base.rstrip('/')}/account#{kind}={secret}"
