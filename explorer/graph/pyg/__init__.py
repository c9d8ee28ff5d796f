"""Graphs to and from PyTorch Geometric. Only `writing.py` imports it, and only when called."""
