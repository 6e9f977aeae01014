"""How long the tests go on. With QWIXX_THOROUGH=1, as in CI, all run at their full length."""

import os

import pytest

IS_THOROUGH = bool(os.environ.get("QWIXX_THOROUGH"))


def how_many(quick, thorough):
    return thorough if IS_THOROUGH else quick


def some(cases, every):
    """Of a sweep."""
    return list(cases)[:: how_many(every, 1)]


# For a long story whose steps also have shorter tests.
thorough = pytest.mark.skipif(not IS_THOROUGH, reason="Set QWIXX_THOROUGH=1 to run it.")
