"""Reads the text files that people save, whichever program saved them."""

import codecs
import math
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

__all__ = ["FileError", "Text", "check_encoding", "decode_text", "read_bytes", "read_file", "read_text"]

# ASCII is part of UTF-8; naming it lets the library stop early. It tries UTF-16 and UTF-32 after a byte order mark.
_RECOGNISED = {"ascii": "UTF-8", "utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
# Python calls these text encodings, but no file is saved in them.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")
_ADVICE = "save it as plain text or CSV in UTF-8, or name its encoding, such as utf-16-le"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")  # Windows programs sometimes double the CR


class FileError(Exception):
    """A file cannot be used. The text is one line: the file, the line where it is known, and the cause."""

    def __init__(self, path: str | os.PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = Path(path)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        name = str(self.path)
        where = name if name.isprintable() else repr(name)
        return f"{where}: {self.cause}" if self.line is None else f"{where}, line {self.line}: {self.cause}"


class Text(NamedTuple):
    text: str
    encoding: str


def read_file(path: str | os.PathLike[str], *, limit: int, encoding: str | None = None) -> Text:
    """Read a file of at most `limit` bytes, and turn every line ending into a newline.

    Unless an encoding is named, the file may be UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte order mark.
    Raises FileError if the file is missing, unreadable, too large or not text.
    """
    data = read_bytes(path, limit)
    return _recognised(path, data) if encoding is None else Text(decode_text(path, data, encoding), encoding)


def read_text(path: str | os.PathLike[str], *, limit: int, encoding: str | None = None) -> str:
    """Do as `read_file` does, for a caller that reports no encoding."""
    return read_file(path, limit=limit, encoding=encoding).text


def decode_text(path: str | os.PathLike[str], data: bytes, encoding: str) -> str:
    """Do as `read_text` does, for bytes that came from this file."""
    try:
        return _tidy(path, data.decode(check_encoding(encoding)))
    except UnicodeDecodeError as error:
        line = _LINE_END.sub("\n", data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise FileError(path, f"this line is not valid {encoding}; save the file as UTF-8", line) from None
    except ValueError as error:
        raise FileError(path, f"the encoding {encoding[:40]!r} {error}") from None


def check_encoding(name: str) -> str:
    """Return the name, or raise ValueError if no text file can have that encoding."""
    with suppress(LookupError, ValueError):
        if codecs.lookup(name).name not in _NOT_FOR_FILES:
            "a".encode(name)  # fails for a codec such as base64, which is not for text
            return name
    raise ValueError("should be a text encoding, such as utf-8, windows-1251 or iso-8859-2")


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)  # a pipe has no size to ask for
    except FileNotFoundError:
        raise FileError(path, "no such file") from None
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else f"cannot be read ({error.strerror})"  # noqa: PTH112
        raise FileError(path, cause) from None
    except ValueError:
        raise FileError(path, "not a possible file name") from None
    if len(data) > limit:
        raise FileError(path, f"larger than the limit of {limit:,} bytes")
    return data


def _recognised(path: str | os.PathLike[str], data: bytes) -> Text:
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # By default the library prefers the reading that looks most like prose. Lists and tables are not prose: it refuses
    # short ones, and takes good UTF-8 with a few symbols for Windows-1252. With a sample of one character and no limit
    # on oddness, it goes only by the byte order mark and by which encodings can decode the whole file, UTF-8 first.
    match = from_bytes(
        data, cp_isolation=list(_RECOGNISED), steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None:
        raise FileError(path, f"this is not text in UTF-8, UTF-16 or Windows-1252; {_ADVICE}")
    return Text(_tidy(path, str(match)), _RECOGNISED[match.encoding])


def _tidy(path: str | os.PathLike[str], text: str) -> str:
    """Drop byte order marks (joined files have several) and DOS's end mark, and unify line endings."""
    text = _LINE_END.sub("\n", text.replace("\ufeff", "").removesuffix("\x1a"))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise FileError(path, f"binary data (byte {ord(control[0]):#04x}); {_ADVICE}", line)
    return text
