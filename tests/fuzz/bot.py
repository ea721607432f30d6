"""The real engine, put back to one state before each input so that a finding can be replayed alone."""

import sqlite3

from tests.kit import Chat
from wordhall.api import plain


class Bot(Chat):
    def __init__(self, folder, **config):
        super().__init__(str(folder / "wordhall.db"), **config)
        self.engine._on_thread = _at_once  # so that the signal for a hang reaches the work
        self._file, self._copy = sqlite3.connect(folder / "wordhall.db"), sqlite3.connect(":memory:")
        self._file.execute("PRAGMA synchronous = OFF")

    def save(self):
        self.run(self.engine.settle())
        self._file.backup(self._copy)
        self._saved_at = self.clock.time

    def rewind(self):
        self.run(self.engine.settle())
        self._copy.backup(self._file)
        self.clock.time = self._saved_at
        self.engine._chatter._seen.clear()

    def show(self, post, terminal):
        super().show(post, terminal)
        plain(post.view).encode()  # no half of a surrogate pair

    def close(self):
        self._file.close()
        self._copy.close()
        super().close()


async def _at_once(work):
    return work()
