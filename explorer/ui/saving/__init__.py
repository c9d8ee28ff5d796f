"""Opening, saving, and keeping the user's work from being lost."""
