"""The Voidpost bot: command line, Discord surfaces, storage, delivery and the map."""
