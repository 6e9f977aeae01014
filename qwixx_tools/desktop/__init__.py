"""What the command line and Python share on a computer: paths, folders and threads."""
