"""The Attend tab: attention, per layer and head."""
