"""A batch that holds the engine's thread makes it unhealthy, though the database is fine."""

from types import SimpleNamespace

import pytest

from wordhall.engine import health


@pytest.mark.sqlite_only  # on PostgreSQL, the start of listening adds a batch at a moment of its own
@pytest.mark.parametrize(("held_for", "healthy"), [(4.9, True), (5.1, False)])
def test_health_goes_by_how_long_the_batch_has_run(chat, monkeypatch, held_for, healthy):
    clock = SimpleNamespace(time=0, monotonic=lambda: clock.time)
    monkeypatch.setattr(health, "time", clock)

    def slow(batch):
        clock.time += held_for
        return chat.terminal.hall.healthy, chat.engine.database_up

    assert chat.call(slow) == (healthy, True)
    clock.time += 60
    assert chat.terminal.hall.healthy
