"""The web hall: `python -m benchmarks.web`. Name some parts to run only those.

`load` and `paint` need Chromium. `arrivals` and `hold` need Linux. It exits with 1 if a part misses its target.
"""

import asyncio
from collections.abc import Callable, Coroutine

import click

from benchmarks import _web_crowd, _web_page, _web_replies

PARTS = ("load", "paint", "arrivals", "hold", "replies")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--players", type=click.IntRange(min=1), default=500, show_default=True)
@click.option("--playing", type=click.IntRange(min=1), default=100, show_default=True, help="In one game, for `hold`.")
@click.option("--rooms", type=click.IntRange(min=1), default=50, show_default=True, help="For `replies`.")
@click.option("--seconds", type=click.IntRange(min=20), default=100, show_default=True, help="After their warm-up.")
def main(parts: tuple[str, ...], players: int, playing: int, rooms: int, seconds: int) -> None:
    parts = parts or PARTS
    if "replies" in parts and rooms > players:
        raise click.UsageError("there should be at least as many players as rooms")
    measures: dict[str, Callable[[], Coroutine[None, None, bool]]] = {
        "load": _web_page.first_load,
        "paint": _web_page.paint,
        "arrivals": lambda: _web_crowd.arrivals(players),
        "hold": lambda: _web_crowd.holds(players, min(playing, players)),
        "replies": lambda: _web_replies.measure(players, rooms, seconds),
    }
    if missed := [part for part in parts if not asyncio.run(measures[part]())]:
        raise click.ClickException(f"missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
