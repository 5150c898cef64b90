"""What this subject adds to the lists that lower apps keep."""


def register() -> None:
    pass
