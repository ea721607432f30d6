"""Runs seeds, and prints what happened in them, or the command that replays a failure."""

import os
import sys
import time
from collections import Counter
from hashlib import sha256
from itertools import groupby

import click

from tests.simulator.machine import Broken
from tests.simulator.planted import PLANTS
from tests.simulator.stores import Stores
from tests.simulator.world import rules, simulate

_MOST_SEEDS_FOR_A_PLANT = 200


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1, help="The first.")
@click.option("--seeds", default=20, help="How many.")
@click.option("--steps", default=500, help="In each seed.")
@click.option("--on", type=click.Choice(["sqlite", "postgres"]), default="sqlite", help="PostgreSQL has two processes.")
@click.option("--minutes", type=float, help="Begin no further seed after this long.")
@click.option("--trace", is_flag=True, help="Print every message and post.")
@click.option("--planted", is_flag=True, help="Instead, plant five faults and show that each is caught.")
def main(seed, seeds, steps, on, minutes, trace, planted):
    """Play Wordhall at random through faults, and check its promises after every commit."""
    with Stores() as stores:
        if planted:
            went_well = sum(_is_caught(stores, plant) for plant in PLANTS) == len(PLANTS)
        else:
            went_well = _run(stores, on, range(seed, seed + seeds), steps, minutes, click.echo if trace else None)
    sys.exit(not went_well)


def _run(stores, on, seeds, steps, minutes, trace):
    seen, digest, began = Counter(), sha256(), time.monotonic()
    for seed in seeds:
        if minutes and time.monotonic() - began > 60 * minutes:
            break
        seen["total", "seeds"] += 1
        try:
            digest.update(simulate(stores, on, seed, steps, seen, trace))
        except Broken as broken:
            seen["total", "failures"] += 1
            promise, *evidence = broken.args
            click.echo(f"Broken: {promise}", err=True)
            click.echo("".join(f"  {str(part)[-2000:]}\n" for part in evidence), err=True, nl=False)
            options = f"--on {on} --seed {seed} --seeds 1 --steps {steps} --trace"
            click.echo(f"Replay: python -m tests.simulator {options}", err=True)
    commands = {name: seen.pop(("command", name), 0) for name in rules().commands}
    never = ", ".join(name for name, count in commands.items() if not count)
    click.echo(f"commands carried out: {sum(commands.values()):,}, of {len(commands)} kinds; never: {never or 'none'}")
    for group, counts in groupby(sorted(seen.items()), key=lambda item: item[0][0]):
        click.echo(f"{group}: " + ", ".join(f"{name} {count:,}" for (_, name), count in counts))
    click.echo(f"digest: {digest.hexdigest()[:16]}")
    click.echo(f"seconds: {time.monotonic() - began:.0f}, of which {time.process_time():.0f} on the processor")
    return not seen["total", "failures"]


def _is_caught(stores, plant):
    seen = Counter()
    with plant.planted():
        for seed in range(plant.seed, plant.seed + _MOST_SEEDS_FOR_A_PLANT):
            try:
                simulate(stores, "sqlite", seed, 500, seen)
            except Broken as broken:
                promise, steps = broken.args[0], seen["total", "steps"]
                click.echo(f"{plant.what}: seed {seed} broke '{promise}' after {steps:,} steps")
                if promise == plant.promise:
                    return True
    click.echo(f"{plant.what}: NOT CAUGHT")
    return False


if __name__ == "__main__":
    # The order of a set of strings is the one thing that cannot be chosen once Python has started.
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})
    main()
