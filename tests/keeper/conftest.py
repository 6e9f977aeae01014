from contextlib import closing
from functools import partial

import pytest

from qwixx_tools.keeper.commands import Keeper
from qwixx_tools.keeper.store import Store
from tests.keeper.devices import Device


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "games.sqlite3")) as store:
        yield store


@pytest.fixture
def device(store):
    """Makes another visitor of one keeper."""
    return partial(Device, Keeper(store))
