"""Reads the text files that people save, whichever program saved them."""

import codecs
import math
import os
import re
from contextlib import suppress
from pathlib import Path

__all__ = ["FileError", "check_encoding", "decode_text", "read_bytes", "read_text"]

# ASCII is part of UTF-8; naming it lets the library stop early. It tries UTF-16 only after a byte order mark.
_DETECTED = ["ascii", "utf_8", "utf_16", "cp1252"]
# Python calls these text encodings, but no file is saved in them.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
    b"\xfd7zXZ": "compressed",
}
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


def read_text(path: str | os.PathLike[str], *, limit: int, encoding: str | None = None) -> str:
    """Return the text of a file of at most `limit` bytes, with every line ending turned into a newline.

    Unless an encoding is named, the file may be UTF-8, UTF-16 with a byte order mark, or Windows-1252.
    Raises FileError if the file is missing, unreadable, too large or not text.
    """
    return decode_text(path, read_bytes(path, limit), encoding)


def decode_text(path: str | os.PathLike[str], data: bytes, encoding: str | None) -> str:
    """Do as `read_text` does, for bytes that came from this file."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise FileError(path, f"this file is {kind}; save it as plain text")
    text = _tidy(_detected(path, data) if encoding is None else _decoded(path, data, encoding))
    if control := _CONTROL.search(text):
        or_else = " or UTF-16 without a byte order mark" if control[0] == "\x00" else ""
        cause = f"binary data (byte {ord(control[0]):#04x}){or_else}; save the file as plain text in UTF-8"
        raise FileError(path, cause, text.count("\n", 0, control.start()) + 1)
    return text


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


def _detected(path: str | os.PathLike[str], data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # By default the library prefers the reading that looks most like prose. Lists and tables are not prose: it refuses
    # short ones, and takes good UTF-8 with a few symbols for Windows-1252. With a sample of one character and no limit
    # on oddness, it goes only by the byte order mark and by which encodings can decode the whole file, UTF-8 first.
    match = from_bytes(
        data, cp_isolation=_DETECTED, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None:
        raise FileError(path, "this is not text in UTF-8, UTF-16 or Windows-1252; save it as plain text in UTF-8")
    return str(match)


def _decoded(path: str | os.PathLike[str], data: bytes, encoding: str) -> str:
    try:
        return data.decode(check_encoding(encoding))
    except UnicodeDecodeError as error:
        line = _tidy(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise FileError(path, f"this line is not valid {encoding}; save the file as UTF-8", line) from None
    except ValueError as error:
        raise FileError(path, f"the encoding {encoding[:40]!r} {error}") from None


def _tidy(text: str) -> str:
    """Drop byte order marks (joined files have several) and DOS's end mark, and unify line endings."""
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return _LINE_END.sub("\n", text)
