"""The picture of the graph, and the tools that work on it."""
