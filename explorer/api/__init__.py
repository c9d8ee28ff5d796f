"""The Python calls. Each runs the same work as the window does, to its end."""
