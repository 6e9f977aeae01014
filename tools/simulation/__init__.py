"""A seeded printer, hand and camera, for training and measuring the photo reader."""
