"""Wordhall, Limnoria and Sopel as processes on one loopback IRC server, each with its throttles off."""

import os
import pwd
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from benchmarks._peers import peer_packages, peer_program

LOOPBACK = "127.0.0.1"

_WORDHALL = """
database = "wordhall.db"
spam = {burst = 10000, rate = 10000}
games = {worddle = {lobby = 0, duration = 2, warning = 1}, botgle = {duration = 2, warning = 1}}

[irc.bench]
host = "$host"
port = $port
tls = false
channels = ["#wordhall"]
colours = false
grid = "line"
burst = 10000
rate = 10000
"""
# Besides its own Owner plugin, Limnoria loads only Misc, which has `ping`.
_LIMNORIA = """
supybot.nick: limnoria
supybot.plugins: Misc
supybot.plugins.Misc: True
supybot.log.level: WARNING
supybot.log.stdout.level: WARNING
supybot.networks: bench
supybot.networks.bench.servers: $host:$port
supybot.networks.bench.ssl: False
supybot.networks.bench.channels: #limnoria
supybot.reply.whenAddressedBy.chars: !
supybot.protocols.irc.throttleTime: 0.0
supybot.abuse.flood.command: False
"""
_SOPEL = """
[core]
nick = sopel
owner = nobody
host = $host
port = $port
use_ssl = false
channels = "#sopel"
prefix = !
enable = ping
flood_burst_lines = 10000
antiloop_threshold = 0
"""


@dataclass(frozen=True)
class Bot:
    name: str
    config: str
    command: str
    answer: str
    """A pattern that is found in its reply to the command."""

    @property
    def nick(self) -> str:
        return self.name.lower()

    @property
    def channel(self) -> str:
        return f"#{self.nick}"


WORDHALL = Bot("Wordhall", _WORDHALL, "!economy", "The economy is off")
PEERS = Bot("Limnoria", _LIMNORIA, "!ping", "pong"), Bot("Sopel", _SOPEL, "!ping", "Pong")


@contextmanager
def running(bot: Bot, port: int) -> Iterator[int]:
    """Yield the bot's process id. If the benchmark fails meanwhile, the error carries the bot's output."""
    with TemporaryDirectory() as folder:
        config, log = Path(folder, "bot.cfg"), Path(folder, "output")
        config.write_text(Template(bot.config).substitute(host=LOOPBACK, port=port))
        user = group = None
        environment = os.environ | {"HOME": folder}
        command: list[str | Path]
        if bot is WORDHALL:
            command = [sys.executable, "-m", "wordhall", "run", "--config", config]
        else:
            command = [peer_program(bot.nick), *(["start", "--config"] if bot.nick == "sopel" else []), config]
            if os.geteuid() == 0:  # Neither peer runs as root.
                nobody = pwd.getpwnam("nobody")
                user, group = nobody.pw_uid, nobody.pw_gid
                for path in (folder, config):
                    shutil.chown(path, user, group)
                # Root's own Python may be private to it, so the peers run on the system's.
                command.insert(0, "/usr/bin/python3")
                environment["PYTHONPATH"] = peer_packages()
        with log.open("w") as output:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                user=user,
                group=group,
            )
        try:
            yield process.pid
        except Exception as error:
            error.add_note(f"{bot.name} said:\n{log.read_text()[-1500:]}")
            raise
        finally:
            process.kill()
            process.wait()
