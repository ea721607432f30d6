import json
from pathlib import Path

import pytest

from wordhall.words import Language


@pytest.fixture(scope="session")
def tiny():
    return Language.from_folder(Path(__file__).with_name("tiny"))


@pytest.fixture
def make(tmp_path_factory):
    """Writes a language's folder from the keys of its language.toml and the content of its other files."""

    def make(files=None, **keys):
        folder = tmp_path_factory.mktemp("language") / "zz"
        folder.mkdir()
        lines = [f"{key} = {as_toml(value)}" for key, value in keys.items()]
        for name, content in {"language.toml": "\n".join(lines), "accepted.txt": "abc", **(files or {})}.items():
            if content is not None:
                (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Language.from_folder(folder)

    return make


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(inner)}" for key, inner in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
