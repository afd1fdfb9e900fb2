"""The fault run: clients that play, a server that is killed under them, and the reckoning."""
