"""The Graph tab: what is open, and its nodes in a table."""
