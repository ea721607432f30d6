"""PostgreSQL: several processes write side by side, and the loser of a race does its work again.

Every row that a step changes was read in the same snapshot, so REPEATABLE READ catches each lost update. Unique
keys catch each double insert, and foreign keys each row written for a player whom another process has just erased.
"""

from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError

from wordhall.store.errors import Conflict, StoreError

if TYPE_CHECKING:
    from wordhall.store.notices import Notices

_SERIALIZATION_FAILURE, _DEADLOCK, _NO_PRIVILEGE = "40001", "40P01", "42501"
_UNIQUE_VIOLATION, _FOREIGN_KEY_VIOLATION = "23505", "23503"
_CONNECTING = {"connect_timeout": 3, "keepalives_idle": 10, "keepalives_interval": 2, "tcp_user_timeout": 10_000}
# The keepalives free the locks of a process whose machine has vanished.
_SETTINGS = (
    "SET default_transaction_isolation = 'repeatable read'; SET lock_timeout = '3s'; "
    "SET idle_in_transaction_session_timeout = '5min'; SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 2"
)


class Postgres:
    def __init__(self, url: URL) -> None:
        arguments = {name: value for name, value in _CONNECTING.items() if name not in url.query}
        self._arguments = arguments
        self.engine = create_engine(url, pool_size=1, max_overflow=0, connect_args=arguments, hide_parameters=True)
        self._claims: dict[str, bool] = {}
        event.listen(self.engine, "connect", self._configure)

    def begin(self, connection: Connection, *, alone: bool) -> None:
        # LOCK takes no snapshot, so a transaction that had to wait still sees what it waited for.
        connection.exec_driver_sql(f"LOCK alembic_version IN {'EXCLUSIVE' if alone else 'ROW SHARE'} MODE")

    def begin_migrating(self, connection: Connection) -> None:
        """The table that transactions lock may not exist yet, and several processes may be starting at once."""
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '10min'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_lock_number('migration')})")
        if connection.exec_driver_sql("SELECT to_regclass('alembic_version')").scalar():
            self.begin(connection, alone=True)

    def kind_of(self, error: DBAPIError) -> type[StoreError] | None:
        state = getattr(error.orig, "sqlstate", None)
        if state in (_SERIALIZATION_FAILURE, _DEADLOCK, _UNIQUE_VIOLATION, _FOREIGN_KEY_VIOLATION):
            return Conflict
        outage = isinstance(error, OperationalError | InterfaceError | InternalError)
        return StoreError if outage or state == _NO_PRIVILEGE else None

    def claim(self, name: str, *, shared: bool) -> bool:
        with self.engine.connect() as connection:
            if not connection.exec_driver_sql(_try_lock(name, shared)).scalar():
                return False
        self._claims[name] = shared
        return True

    def notices(self) -> "Notices":
        from wordhall.store.notices import Notices  # it imports the driver, which is an extra

        return Notices({**self.engine.dialect.create_connect_args(self.engine.url)[1], **self._arguments})

    def close(self) -> None:
        self.engine.dispose()

    def _configure(self, connection: Any, _record: Any) -> None:
        """Locks end with their connection, so a new one takes them again."""
        connection.execute(_SETTINGS)
        for name, shared in self._claims.items():
            if not connection.execute(_try_lock(name, shared)).fetchone()[0]:
                connection.close()
                raise StoreError(f"another process is now running {name}")
        connection.commit()


def _lock_number(name: str) -> int:
    return int.from_bytes(blake2b(f"wordhall {name}".encode(), digest_size=7).digest())


def _try_lock(name: str, shared: bool) -> str:
    return f"SELECT pg_try_advisory_lock{'_shared' * shared}({_lock_number(name)})"
