"""What people type: keys and values, or just names and numbers."""
