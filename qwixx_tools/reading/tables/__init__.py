"""Spreadsheets and other tables: cut into blocks, each read in the shape that fits it best."""
