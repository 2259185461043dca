"""Tours: campaigns with no GM, of a few generated missions and a finale."""
