import gc
import os

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.effort import how_many

# Each core has a worker of its own, so further threads would only wait for each other.
for variable in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(variable, "1")
gc.set_threshold(200_000)  # as the command does

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=how_many(40, 120),
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking a failed game takes minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.helpers")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test runs in a folder of its own, in a region that uses A4."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
