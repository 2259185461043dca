"""Public posts: which ones a command calls for, and getting each to its channel once."""
