"""A doubt says why a thing may not be what was meant."""


class Guess(str):
    """A doubt about what a thing is, how many there are or what it is worth.

    A hoard is marked with these. It has no use for hints on typing, or on what magic does.
    """
