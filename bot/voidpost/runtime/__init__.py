"""The bot as a running program: for real or at the practice table, and its chores."""
