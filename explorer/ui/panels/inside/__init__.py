"""The views of the tabs that look inside a model, and the widgets that only they use."""
