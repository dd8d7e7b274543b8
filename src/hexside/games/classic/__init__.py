"""Classic hex-and-counter rules, for a game that is made from data alone."""
