"""Reads the text files that people save, whichever program saved them."""

import codecs
import os
import re
from pathlib import Path

__all__ = ["FileError", "decode_text", "read_bytes", "read_text"]

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32LE"),
    (codecs.BOM_UTF32_BE, "UTF-32BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
    b"\xfd7zXZ": "compressed",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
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

    UTF-8 and UTF-16 are read with or without a byte order mark; anything else is taken as Windows-1252.
    Raises FileError if the file is missing, unreadable, too large or not text.
    """
    return decode_text(path, read_bytes(path, limit), encoding)


def decode_text(path: str | os.PathLike[str], data: bytes, encoding: str | None) -> str:
    """Do as `read_text` does, for bytes that came from this file."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise FileError(path, f"this file is {kind}; save it as plain text")
    encoding = encoding or _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if _CONTROL.search(data.decode(encoding, "replace")):
            raise FileError(path, "this is a binary file; save it as plain text") from None
        line = _tidy(data[: error.start].decode(encoding)).count("\n") + 1
        raise FileError(path, f"this line is not valid {encoding}; save the file as UTF-8", line) from None
    text = _tidy(text)
    if control := _CONTROL.search(text):
        cause = f"binary data (byte {ord(control[0]):#04x}); save the file as plain text"
        raise FileError(path, cause, text.count("\n", 0, control.start()) + 1)
    return text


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


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, each Latin letter, digit and line ending has a zero on the same side.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if abs(odd - even) > min(len(data), 4096) / 8:
        return "UTF-16LE" if odd > even else "UTF-16BE"
    if data.isascii():
        return "UTF-8"
    # Damaged UTF-8 is reported as such: read as Windows-1252, its good characters would be garbled.
    text = data.decode("UTF-8", "ignore")
    good = len(text) - len(text.encode("ascii", "ignore"))
    bad = len(data) - len(text.encode())
    return "UTF-8" if good >= bad else "Windows-1252"


def _tidy(text: str) -> str:
    """Drop byte order marks (joined files have several) and DOS's end mark, and unify line endings."""
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return _LINE_END.sub("\n", text)
