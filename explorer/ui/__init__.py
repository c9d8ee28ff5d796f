"""The only Qt: the window and all that is in it."""
