"""Small controls that the panels share, so that they all look alike."""
