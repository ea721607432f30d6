"""Short ways to declare the columns that the tables use most."""

from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey
from sqlalchemy.types import TypeEngine


def key(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def reference(name: str, table: str, *, in_key: bool = False, nullable: bool = False) -> Column[Any]:
    """A foreign key. It is checked at the commit, so a transaction may write its tables in any order."""
    target = ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED")
    return Column(name, BigInteger, target, primary_key=in_key, autoincrement=False, nullable=nullable)
