"""Making the photo reader's two networks, from generated pictures alone."""
