"""A channel's run of battles, and what its table keeps from one to the next."""
