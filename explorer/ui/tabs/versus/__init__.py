"""The vs WL tab: what a model tells apart, beside what WL does."""
