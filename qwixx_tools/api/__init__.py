"""The jobs that Python programs and the command line share."""
