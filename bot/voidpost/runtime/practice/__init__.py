"""The practice table: the real bot on a simulated Discord, shown in a browser. Only this folder needs `simcord`."""
