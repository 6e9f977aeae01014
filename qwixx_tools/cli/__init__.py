"""The command line: one module a command, and one error boundary."""
