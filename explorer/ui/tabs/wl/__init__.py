"""The WL tab: one graph round by round, two graphs compared, or a whole collection."""
