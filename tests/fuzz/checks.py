"""What the targets share.

A target is a module with `seeds()`, `tokens()` for the fuzzer's dictionary, the `LONGEST` input in bytes, and
`opened(folder)`, a context manager that gives the function to feed inputs to.
"""

import tempfile
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import structlog

TARGETS = ("lines", "commands", "irc", "web", "files")

AWKWARD = [
    *"\0\x01\x02\x03\x04\x0f\x1b\x1d\x1f\x7f\x85\r\n\t\xa0\xad\u200b\u200d\u2028\u202e\ufe0f\ufeff\u20e3\u034f",
    *"\u0301\u0303\u0308\u0327\u0345ßẞİıſñÑäÄçœǅﬁﷺ²½①٣１ｃ™ℹⓂ´’“«¿—−…🟩👍🏽🅰ツйאָ한",
    *("\x0304,12", "<:a:1>", ":smile:", ":D", "o_O", "https://a.example/b", "**", "||", "%s", "{0}", "-1", "1e999"),
    *("nan", "inf", "9" * 20, "1,000", "0x10", "1_0"),
]
SURROGATE = b"\xed\xa0\x80"
STRETCH = b"\xfd"
"""What follows this byte, up to the next, is repeated. A fuzzer seldom makes the long runs that slow a parser down."""


def stretched(data, longest):
    head, _, rest = data[2:].partition(STRETCH)
    piece, _, tail = rest.partition(STRETCH)
    return data[:2] + head + piece * max(1, (longest - len(data)) // (len(piece) or 1)) + tail


def text_of(data):
    """JSON can carry half of a surrogate pair, so a platform can hand one over."""
    try:
        return data.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return data.decode(errors="ignore")


@contextmanager
def opened(name, scratch=None):
    """The target, and a function that feeds it and also fails if an error was logged."""
    target = import_module(f"tests.fuzz.{name}")
    errors = []

    def keep_errors(logger, level, entry):
        if level in ("error", "exception", "critical"):
            errors.append(structlog.processors._figure_out_exc_info(entry.get("exc_info")) or (None, entry))
        raise structlog.DropEvent

    def feed_and_check(data):
        errors.clear()
        feed(stretched(data, target.LONGEST))
        for _, error, *_ in errors:
            raise error if isinstance(error, BaseException) else AssertionError(f"an error was logged: {error}")

    structlog.configure(processors=[keep_errors])
    with tempfile.TemporaryDirectory(dir=scratch) as folder, target.opened(Path(folder)) as feed:
        yield target, feed_and_check
