"""The planning board: the orders of a round, and what will come of them."""
