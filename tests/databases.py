"""Empty PostgreSQL databases for real servers, on the throwaway that `scripts/test` starts."""

import os
import secrets

import psycopg
import pytest

SERVER = os.environ.get("WARDRUM_TEST_POSTGRES", "")


def _ask(sql, *values):
    with psycopg.connect(f"{SERVER}/postgres", autocommit=True) as connection:
        return connection.execute(sql, values).rowcount


def new_postgres(options=""):
    if not SERVER:
        pytest.skip("Needs the PostgreSQL that scripts/test starts.")
    name = f"wardrum_{secrets.token_hex(6)}"
    _ask(f"CREATE DATABASE {name} {options}")
    return f"{SERVER}/{name}"


def _name(url):
    return url.rpartition("/")[2]


def copy_migrated(url, migrate):
    """Make that database a copy of one that is migrated. Only the first call runs `migrate`."""
    with psycopg.connect(f"{SERVER}/postgres", autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(1)")  # The other worker may be making it.
        if not connection.execute("SELECT FROM pg_database WHERE datname = 'migrated'").rowcount:
            migrate()
            connection.execute(f"CREATE DATABASE migrated TEMPLATE {_name(url)}")
        else:
            connection.execute(f"DROP DATABASE {_name(url)}")
            connection.execute(f"CREATE DATABASE {_name(url)} TEMPLATE migrated")


def drop_connections(url):
    """Returns how many there were."""
    sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
    return _ask(sql, _name(url))


def allow_connections(url, allowed):
    _ask(f"ALTER DATABASE {_name(url)} ALLOW_CONNECTIONS {allowed}")
