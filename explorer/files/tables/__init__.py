"""Edge tables, node tables and adjacency matrices, from text or a spreadsheet."""
