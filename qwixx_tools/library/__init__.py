"""The functions of the public API: the jobs, with notes and findings in Python's terms."""
