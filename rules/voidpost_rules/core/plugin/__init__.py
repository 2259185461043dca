"""The one value by which a rule set declares itself."""
