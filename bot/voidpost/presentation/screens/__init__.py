"""Every message that the bot shows, as plain data. `voidpost.delivery.layout` turns them into components."""
