"""The version, apart from the public API so that any layer may import it."""

__version__ = "0.3.0"
