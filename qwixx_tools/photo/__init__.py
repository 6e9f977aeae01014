"""Reading marked sheets from photos. This needs the optional extra `scan`."""
