"""Real servers on free loopback ports: InspIRCd, Atheme's services for it, ngIRCd, Solanum and Ergo."""

import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path
from string import Template

import pytest
import trustme

from tests.servers import LOOPBACK, START_TRIES, free_ports, ordinary_user, server_folder, write_for_server

PASSWORD = "open-sesame"
AUTHORITY = trustme.CA()
_CONFIGS = Path(__file__).with_name("configs")


class Daemon:
    program: str
    source = ""
    """Where to get it, unless Debian has a package of the program's name."""
    config: str
    ready: str
    """What it prints once it can be used."""
    ports = ()
    """The attributes that are each given a free port."""

    def __init__(self, **settings):
        self._path = shutil.which(self.program) or shutil.which(self.program, path="/usr/sbin:/usr/local/sbin")
        if not self._path:
            pytest.skip(f"{self.program} is not on PATH: {self.source or 'apt-get install ' + self.program}")
        self._settings = settings

    def __enter__(self):
        self.folder = server_folder(self.program)
        self.ca_file = write_for_server(self.folder / "ca.pem", AUTHORITY.cert_pem.bytes().decode())
        certificate = AUTHORITY.issue_cert(LOOPBACK).private_key_and_cert_chain_pem
        write_for_server(self.folder / "server.pem", certificate.bytes().decode())
        for _ in range(START_TRIES):
            vars(self).update(zip(self.ports, free_ports(len(self.ports)), strict=True))
            if self.start():
                return self
        pytest.fail(f"{self.program} did not start:\n{self._output()}")

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        template = Template((_CONFIGS / self.config).read_text())
        config = write_for_server(self.folder / self.config, template.substitute(vars(self), **self._settings))
        with (self.folder / "output").open("w") as output:
            self._process = subprocess.Popen(
                [self._path, *self._arguments(config)],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **ordinary_user(),
            )
        deadline = time.monotonic() + 20
        while self._process.poll() is None and time.monotonic() < deadline:
            if self.ready in (said := self._output()):
                if "already in use" not in said:
                    return True
                break
            time.sleep(0.02)
        self.stop()
        return False

    def freeze(self):
        """Keep the sockets open, but read no more."""
        self._process.send_signal(signal.SIGSTOP)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _arguments(self, config):
        raise NotImplementedError

    def _output(self):
        return (self.folder / "output").read_text(errors="replace")


class InspIRCd(Daemon):
    program, config, ready = "inspircd", "inspircd.conf", "is now running"
    ports = ("port", "tls_port", "strict_port", "brisk_port", "password_port", "link_port")

    def __init__(self, *, sasl=False, host_for_each_nick=False):
        module = '<module name="sasl"><sasl target="services.wordhall.test" requiressl="no">'
        hosts = '<module name="hostchange"><hostchange mask="*@*" action="addnick" suffix=".wordhall.test">'
        super().__init__(password=PASSWORD, sasl=module if sasl else "", hosts=hosts if host_for_each_nick else "")

    def _arguments(self, config):
        return "--nofork", "--nopid", "--nolog", "--config", config


class Atheme(Daemon):
    program, config, ready = "atheme-services", "atheme.conf", "finished synching with uplink"

    def __init__(self, uplink):
        super().__init__(password=PASSWORD, link_port=uplink.link_port)

    def _arguments(self, config):
        return "-n", "-c", config, "-D", self.folder, "-l", self.folder / "log", "-p", self.folder / "pid"


class NgIRCd(Daemon):
    program, config, ready = "ngircd", "ngircd.conf", ") ready."
    ports = ("port", "tls_port")

    def __init__(self, *, throttled=False, password=""):
        super().__init__(most_penalty=-1 if throttled else 0, password=password)

    def _arguments(self, config):
        return "--nodaemon", "--config", config


class Solanum(Daemon):
    program, config, ready = "solanum", "solanum.conf", "now running in foreground mode"
    source = "build github.com/solanum-ircd/solanum with meson"
    ports = ("port",)

    def __init__(self):
        super().__init__()
        # It asks the system's name server about every client, and no setting stops that.
        if [name for _, name in socket.if_nameindex()] != ["lo"]:
            pytest.skip("Solanum needs a network with loopback alone: see docs/irc.md")

    def _arguments(self, config):
        files = "-logfile", self.folder / "log", "-pidfile", self.folder / "pid"
        return "-foreground", "-configfile", config, *files


class Ergo(Daemon):
    program, config, ready = "ergo", "ergo.yaml", "Server running"
    source = "build github.com/ergochat/ergo with Go"
    ports = ("port", "tls_port")

    def _arguments(self, config):
        return "run", "--conf", config
