"""Measurements beside their baselines. Run them all with `python -m benchmarks`."""
