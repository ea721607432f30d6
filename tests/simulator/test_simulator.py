"""A quick fixed set of seeds. They run in a process of their own, since the simulator chooses the order of sets."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.simulator.planted import PLANTS


def simulate(options):
    command = [sys.executable, "-m", "tests.simulator", *options.split()]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_seeds_keep_every_promise_and_one_replays_exactly_by_itself():
    together = simulate("--seed 1 --seeds 3 --steps 200 --trace").rpartition("\ncommands carried out: ")[0]
    alone = simulate("--seed 3 --seeds 1 --steps 200 --trace").rpartition("\ncommands carried out: ")[0]
    assert alone.count("\n") > 200
    assert together.endswith(alone)


@pytest.mark.usefixtures("postgres")
def test_two_processes_keep_every_promise_through_real_conflicts():
    assert "a conflict between two processes" in simulate("--on postgres --seeds 1 --steps 80")


@pytest.mark.parametrize("plant", PLANTS, ids=lambda plant: plant.what)
def test_a_fault_can_still_be_planted_and_is_taken_out_again(plant):
    right = plant.function.__code__
    with plant.planted():
        assert plant.function.__code__.co_code != right.co_code
    assert plant.function.__code__ is right
