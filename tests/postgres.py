"""A real PostgreSQL on a free loopback port."""

import secrets
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.servers import LOOPBACK, START_TRIES, free_ports, ordinary_user, server_folder, write_for_server

USER = "wordhall"


def _programs():
    """The folder of Debian's newest server, or else of the one on the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        pytest.skip("PostgreSQL is missing: apt-get install postgresql")
    return Path(initdb).resolve().parent


class Postgres:
    """Without `fsync` it is quicker, and still loses nothing unless the machine itself goes down."""

    def __init__(self, *, fsync=False):
        self._programs = _programs()
        self._fsync = fsync
        self._numbers = count(1)
        self.password = secrets.token_hex(8)

    def __enter__(self):
        self._folder = server_folder("postgres")
        write_for_server(self._folder / "password", self.password)
        # Text sorts by language, as on most real servers and unlike SQLite.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        self._run("initdb", f"--username={USER}", "--pwfile=password", "--auth=scram-sha-256", "--no-sync", *locale)
        for tries_left in reversed(range(START_TRIES)):
            [self.port] = free_ports(1)
            try:
                self.start()
                break
            except RuntimeError:
                if not tries_left:
                    raise
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    @property
    def running(self):
        return (self._folder / "data/postmaster.pid").exists()

    def start(self):
        """Returns once it takes connections."""
        if not self.running:
            settings = f"-h {LOOPBACK} -p {self.port} -c unix_socket_directories= -c fsync={self._fsync}"
            self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={settings}")

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash: the next start recovers from the write-ahead log."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def url(self, name):
        return f"postgresql://{USER}:{self.password}@{LOOPBACK}:{self.port}/{name}"

    @contextmanager
    def fresh_database(self, template="template1"):
        """Yields the URL of a new database, and drops it afterwards."""
        name = f"hall_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield self.url(name)
        finally:
            self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _execute(self, statement):
        self.start()
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "--pgdata=data"]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **ordinary_user())
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(f"{program} failed:\n{done.stderr}{log.read_text()[-2000:] if log.exists() else ''}")
