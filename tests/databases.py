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


def drop_connections(url):
    """Returns how many there were."""
    sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
    return _ask(sql, _name(url))


def allow_connections(url, allowed):
    _ask(f"ALTER DATABASE {_name(url)} ALLOW_CONNECTIONS {allowed}")
