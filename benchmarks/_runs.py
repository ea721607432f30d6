"""A figure is the median of several runs, with their range."""

from collections.abc import Sequence
from statistics import median

RUNS = 5


def spread(figures: Sequence[float], unit: str, digits: int = 0) -> str:
    middle, least, most = (f"{each:,.{digits}f}" for each in (median(figures), min(figures), max(figures)))
    return f"{middle}{' ' * unit.isalpha()}{unit} ({least} to {most})"
