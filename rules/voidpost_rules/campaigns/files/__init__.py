"""A whole campaign as a file, by which it moves between channels and servers."""
