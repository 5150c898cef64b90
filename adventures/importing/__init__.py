"""Bringing a module in: the paste, its preview, and copying from another campaign."""
