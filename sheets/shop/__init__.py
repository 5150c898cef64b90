"""Buying and selling, and the GM's price list."""
