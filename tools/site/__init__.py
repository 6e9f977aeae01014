"""Makes the static site: the page of `serve`, with the keeper in a worker."""
