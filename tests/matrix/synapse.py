"""A real Synapse on loopback. It knows no other server, and is told to contact none."""

import hmac
import json
import os
import shutil
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from tests.servers import LOOPBACK, START_TRIES, free_ports

PROGRAM = (
    Path(os.environ.get("WORDHALL_SYNAPSE", Path(__file__).parents[2] / ".venv-synapse")) / "bin/synapse_homeserver"
)
NAME, PASSWORD, SECRET = "hall.test", "open sesame", "registration secret"
_FREELY = {"per_second": 1000, "burst_count": 1000}
_CONFIG = {
    "server_name": NAME,
    "report_stats": False,
    "trusted_key_servers": [],
    "federation_domain_whitelist": [],
    "url_preview_enabled": False,
    "enable_media_repo": False,
    "presence": {"enabled": False},
    "bcrypt_rounds": 4,
    "registration_shared_secret": SECRET,
    "macaroon_secret_key": SECRET,
    "signing_key": "ed25519 a_test " + "A" * 43,
    "database": {"name": "sqlite3", "args": {"database": "synapse.db"}},
    "log_config": "log.json",
    **dict.fromkeys(["rc_message", "rc_room_creation", "rc_joins_per_room"], _FREELY),
    "rc_login": dict.fromkeys(["address", "account", "failed_attempts"], _FREELY),
    "rc_joins": {"local": _FREELY},
    "rc_invites": dict.fromkeys(["per_room", "per_user", "per_issuer"], _FREELY),
}
_DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Synapse:
    def __init__(self, folder):
        if not PROGRAM.exists():
            pytest.skip("needs Synapse: run scripts/synapse, or name its virtual environment in WORDHALL_SYNAPSE")
        self.folder = folder
        (folder / "log.json").write_text('{"version": 1, "root": {"level": "ERROR"}}')

    def __enter__(self):
        for _ in range(START_TRIES):
            (self.port,) = free_ports(1)
            self.url = f"http://{LOOPBACK}:{self.port}"
            if self.start():
                self._admin = self.register("admin", admin=True)["access_token"]
                return self
        pytest.fail((self.folder / "output").read_text())

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        listener = {
            "port": self.port,
            "bind_addresses": [LOOPBACK],
            "type": "http",
            "resources": [{"names": ["client"]}],
        }
        (self.folder / "config.json").write_text(json.dumps(_CONFIG | {"listeners": [listener]}))
        with (self.folder / "output").open("w") as output:
            command = [PROGRAM, "-c", "config.json"]
            self._process = subprocess.Popen(command, cwd=self.folder, env={}, stdout=output, stderr=output)
        while self._process.poll() is None:
            with suppress(OSError):
                return self.call("/_matrix/client/versions")
            time.sleep(0.05)
        return None

    def stop(self):
        self._process.kill()
        self._process.wait()

    def call(self, path, body=None, *, token=None, method=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else json.dumps(body).encode()
        with _DIRECTLY.open(
            urllib.request.Request(self.url + path, data, headers, method=method), timeout=20
        ) as answer:
            return json.load(answer)

    def register(self, name, *, admin=False, shown=None):
        nonce = self.call("/_synapse/admin/v1/register")["nonce"]
        signed = "\0".join([nonce, name, PASSWORD, "admin" if admin else "notadmin"])
        mac = hmac.new(SECRET.encode(), signed.encode(), "sha1").hexdigest()
        account = {"nonce": nonce, "username": name, "password": PASSWORD, "admin": admin, "mac": mac}
        return self.call("/_synapse/admin/v1/register", account | {"displayname": shown or name})

    def admin(self, path, body=None, method=None):
        return self.call(f"/_synapse/admin/{path}", body, token=self._admin, method=method)
