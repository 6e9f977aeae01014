"""The jobs that every front end calls: values in, values or bytes out."""
