import subprocess
import sys
from itertools import product

import pytest

from wordhall.textfile import FileError, read_file, read_text

TEXT = "café\n“naïve” €5\n\nend\n"
ADVICE = "save it as plain text or CSV in UTF-8, or name its encoding, such as utf-16-le"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.txt"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *(("", encoding) for encoding in ("utf-8", "cp1252")),
        *(("\ufeff", encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
    ],
)
def test_text_is_the_same_however_it_was_saved(path, mark, encoding, ending):
    path.write_bytes((mark + TEXT.replace("\n", ending)).encode(encoding))
    assert read_text(path, limit=1000) == TEXT


@pytest.mark.parametrize(
    ("text", "saved_as", "named", "told"),
    [
        ("cafe", "ascii", None, "UTF-8"),
        ("café", "utf-8-sig", None, "UTF-8"),
        ("café", "utf-16", None, "UTF-16"),
        ("café", "cp1252", None, "Windows-1252"),
        ("café", "cp850", "cp850", "cp850"),
    ],
)
def test_the_encoding_is_told(path, text, saved_as, named, told):
    path.write_bytes(text.encode(saved_as))
    assert read_file(path, limit=100, encoding=named) == (text, told)


@pytest.mark.parametrize(("data", "text"), [(b"", ""), (b"a\r\n\x1a", "a\n"), (b"\xe9", "é")])
def test_very_short_files(path, data, text):
    path.write_bytes(data)
    assert read_text(str(path), limit=10) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lists_that_look_nothing_like_prose_are_read_rightly(path, encoding):
    entries = ["José,849", "Åsa", "señor", "€5", "ÄRGER=713", "«x»", "™tom,3", "#", "[", "# coding: utf-16"]
    if encoding != "cp1252":
        entries += ["★ann★,706", "яма,758", "🎉", "张伟"]
    for first, second, times in product(entries, ["", *entries], [1, 300]):
        text = f"{first}\n{second}" * times
        path.write_bytes(text.encode(encoding))
        assert read_text(path, limit=100_000) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_huge_file_counts(path, encoding):
    path.write_bytes(b"house\n" * 2_000_000 + "café".encode(encoding))
    assert read_text(path, limit=16_000_000).endswith("house\ncafé")


@pytest.mark.parametrize("encoding", ["windows-1251", "KOI8-R", "utf-16-be", "utf-32", "utf-8"])
def test_any_other_encoding_can_be_named(path, encoding):
    path.write_bytes("Иван;120\r\n".encode(encoding))
    assert read_text(path, limit=1000, encoding=encoding) == "Иван;120\n"


@pytest.mark.parametrize("data", [b"", b"abc"])
@pytest.mark.parametrize(
    "name",
    ["", "klingon", "base64", "rot13", "zlib", "punycode", "unicode_escape", "undefined", "a\0", "\udc80\n"],
    ids=ascii,
)
def test_what_is_no_text_encoding_is_refused(path, name, data):
    path.write_bytes(data)
    with pytest.raises(FileError, match=r"the encoding '.*' should be a text encoding, such as utf-8"):
        read_text(path, limit=1000, encoding=name)


@pytest.mark.parametrize(
    ("data", "encoding", "line"),
    [("café\r\n".encode() + b"na\xefve", "UTF-8", 2), ("a\nb\nc".encode("utf-16")[:-1], "UTF-16", 3)],
)
def test_the_line_that_does_not_fit_the_named_encoding_is_told(path, data, encoding, line):
    path.write_bytes(data)
    with pytest.raises(FileError, match=f", line {line}: this line is not valid {encoding}"):
        read_text(path, limit=1000, encoding=encoding)


def test_the_detector_is_not_imported_until_it_is_needed():
    script = "import sys, wordhall.cli, wordhall.words as w; w.Lexicon.bundled().clue('a'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "wordhall.textfile" in modules and "charset_normalizer" not in modules


def test_the_limit_is_exact(path):
    path.write_bytes(b"x" * 1001)
    assert len(read_text(path, limit=1001)) == 1001
    with pytest.raises(FileError, match="larger than the limit of 1,000 bytes"):
        read_text(path, limit=1000)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04rest", f", line 1: binary data (byte 0x03); {ADVICE}"),
        (bytes(range(256)), f": this is not text in UTF-8, UTF-16 or Windows-1252; {ADVICE}"),
        (b"a\n\x81", f": this is not text in UTF-8, UTF-16 or Windows-1252; {ADVICE}"),
        (b"first line\nsecond\x01line\n", f", line 2: binary data (byte 0x01); {ADVICE}"),
        (
            "café".encode("utf-16-le"),
            f", line 1: binary data (byte 0x00); {ADVICE}",
        ),
    ],
)
def test_a_file_that_is_not_text_is_explained(path, data, message):
    path.write_bytes(data)
    with pytest.raises(FileError) as caught:
        read_text(path, limit=1000)
    assert str(caught.value) == f"{path}{message}"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "no such file"), ("two\nlines", "no such file"), (".", "a folder"), ("x" * 5000, "cannot be read")],
    ids=["absent", "newline", "folder", "long"],
)
def test_a_file_that_cannot_be_opened_gets_one_line(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause) as caught:
        read_text(tmp_path / name, limit=1000)
    assert "\n" not in str(caught.value)
    assert (caught.value.path, caught.value.line) == (tmp_path / name, None)
