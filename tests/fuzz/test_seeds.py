"""Keeps the fuzz targets working. It needs no atheris."""

import pytest

from tests.fuzz.checks import TARGETS, opened


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_seeds(name):
    with opened(name) as (target, feed):
        assert target.seeds() and target.tokens()
        for seed in target.seeds():
            feed(seed)
