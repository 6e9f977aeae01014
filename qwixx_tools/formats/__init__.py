"""Templates, transcripts, tables and reports, in and out."""
