import pytest


def slow(*values):
    """The larger cases for `parametrize`, which run only with --all."""
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]
