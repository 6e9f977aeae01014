"""Reading sheets from transcripts, tables and reports, as people really save them."""
