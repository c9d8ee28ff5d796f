"""Guided tours: what their files say, and the live answers to their questions."""
