from rules.random_tables import Table


def lift_tables(text: str) -> tuple[str, tuple[Table, ...]]:
    return text, ()
