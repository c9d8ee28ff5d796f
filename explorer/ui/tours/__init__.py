"""Plays a guided tour in the window."""
