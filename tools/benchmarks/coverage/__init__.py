"""Simulations that measure the confidence intervals. `make coverage` runs them."""
