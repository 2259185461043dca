"""Every message that the bot shows, as plain data. `voidpost.layout` turns them into components."""
