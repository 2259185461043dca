"""The Alembic scripts that bring a database up to date at start-up."""
