"""All that the bot may use of the rules, by subject. These modules only re-export."""
