"""The pinned registry packages that the lists are built from, and the notice that credits them."""

import hashlib
import io
import json
import re
import subprocess
import tarfile
import textwrap
import tomllib
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
PINS = tomllib.loads((HERE / "packages.toml").read_text("utf-8"))
CERTAIN_PROFANITY = re.compile(r"^  '?(\w+)'?: 2\b", re.MULTILINE)

Files = dict[str, bytes]


class BuildError(Exception):
    """A source or a curation file is not what the recipe expects."""


class Packages:
    """Remembers which packages were opened, so that a language's notice names exactly its sources."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._opened: dict[str, Files] = {}

    def __getitem__(self, name: str) -> Files:
        """The package's files by path, downloaded if need be and always verified."""
        if name not in self._opened:
            self._opened[name] = self._open(PINS[name])
        return self._opened[name]

    def profanity(self, cuss_modules: list[str], naughty_list: str) -> list[str]:
        """What the two block lists have for a language."""
        certain = [word for name in cuss_modules for word in CERTAIN_PROFANITY.findall(self["cuss"][name].decode())]
        return [*certain, *json.loads(self["naughty-words"][naughty_list])]

    def notice(self, libraries: dict[str, str]) -> bytes:
        credits = [f"{PINS[name]['credit']} {PINS[name]['home']}" for name in self._opened]
        credits += [f"{name} {version(name)}, {credit}" for name, credit in libraries.items()]
        paragraphs = [
            "These word lists are built from the works below. Each was changed: the lists were expanded, merged, "
            "filtered and extended, and accents were folded. A list stays under the licences of its sources, whose "
            "notices follow. The clues and translations are model-written for Wordhall, and under its MIT licence.",
            *credits,
        ]
        parts = [textwrap.fill(each, 79, break_long_words=False, break_on_hyphens=False) for each in paragraphs]
        for name, files in self._opened.items():
            parts.append(f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{files[PINS[name]['licence']].decode().strip()}")
        return ("\n\n".join(parts).replace("\r\n", "\n") + "\n").encode()

    def _open(self, pin: dict[str, str]) -> Files:
        path = self._cache / pin["archive"]
        if not path.exists():
            try:
                subprocess.run(pin["download"].split(), cwd=self._cache, check=True, capture_output=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise BuildError(f"`{pin['download']}` failed: put {path.name} in the --cache folder") from error
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() != pin["sha256"]:
            raise BuildError(f"{path} does not have the pinned SHA-256 {pin['sha256']}")
        return untar(deb_payload(content) if path.suffix == ".deb" else content)


def deb_payload(deb: bytes) -> bytes:
    """A Debian package is an ar archive whose last member is the tarball of its files."""
    header = deb.index(b"data.tar.xz")
    size = int(deb[header + 48 : header + 58])
    return deb[header + 60 :][:size]


def untar(tarball: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(tarball)) as tar:
        return {
            member.name.partition("/")[2]: file.read()
            for member in tar
            if member.isfile() and (file := tar.extractfile(member))
        }
