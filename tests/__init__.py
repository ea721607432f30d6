"""A package in its own right, because spylls installs one called `tests`, which would be found before a bare folder."""
