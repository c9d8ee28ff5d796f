"""The Embed tab: what each layer makes of the nodes."""
