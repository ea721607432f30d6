"""Says what to install when an optional dependency is missing."""

import shlex
import sys
from importlib.util import find_spec

import click

from wordhall.platforms.registry import PLATFORMS
from wordhall.store.database import check_location

EXTRAS = {
    "postgres": ("psycopg", "psycopg[binary]>=3.2"),
    **{each.extra.name: (each.extra.module, each.extra.requirement) for each in PLATFORMS if each.extra},
}
"""Each one's module and requirement. A test keeps them as in pyproject.toml."""


def require(extra: str) -> None:
    """The advice names the dependency, which is right however Wordhall came here. No index has Wordhall itself."""
    module, requirement = EXTRAS[extra]
    if find_spec(module) is None:
        command = shlex.join([sys.executable, "-m", "pip", "install", requirement])
        raise click.ClickException(
            f"this needs the {extra} extra. In a clone: pip install '.[{extra}]'. Anywhere: {command}"
        )


def require_driver(database: str) -> None:
    if check_location(database).get_backend_name() == "postgresql":
        require("postgres")
