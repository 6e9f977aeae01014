"""The score keeper in a browser. This needs the optional extra `web`."""
