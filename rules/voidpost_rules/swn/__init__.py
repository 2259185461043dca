"""Stars Without Number ship combat, with one action for each department."""
