"""The rules of Voidpost's three games: pure functions of state, with no Discord, database or clock."""
