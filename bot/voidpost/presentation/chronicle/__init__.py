"""A finished battle as a story to keep, in Markdown and as a web page."""
