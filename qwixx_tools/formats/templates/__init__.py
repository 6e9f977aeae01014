"""Editions, themes and locales: the TOML files under templates/, and those of users."""
