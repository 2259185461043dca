"""What pressing a button, picking from a menu or sending a form does."""
