"""Gets each post, reply and reminder to Discord, once."""
