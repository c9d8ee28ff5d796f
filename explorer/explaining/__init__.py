"""Why a model predicts what it does. Every number comes of really deleting something."""
