"""What a pilot and their crew can order."""
