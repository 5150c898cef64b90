"""Has PostgreSQL notice soon that a server has lost its power or its network.

Such a server can't close its connections, and one of them may hold a campaign's lock. Left to the
system's defaults, that table would be stuck on the other servers for two hours.
"""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

KEEPALIVES = {
    "tcp_keepalives_idle": "10s",
    "tcp_keepalives_interval": "5s",
    "tcp_keepalives_count": "2",
    "tcp_user_timeout": "20s",
}


def set_keepalives(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    # Not among the connection's options, which a pooler would refuse.
    if connection.vendor == "postgresql":
        changes = (f"set_config('{name}', '{value}', false)" for name, value in KEEPALIVES.items())
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(changes)}")
