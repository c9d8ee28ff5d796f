"""The fast products that the layers are written with."""
