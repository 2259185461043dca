"""What `voidpost doctor` checks. It uses no gateway and writes to no database, so the bot may be running."""
