import pytest
from django.db import connection

from config.lost_servers import set_keepalives


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Part of the run on PostgreSQL.")
def test_postgresql_gives_up_on_a_silent_server_in_twenty_seconds(db):
    set_keepalives(connection)
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting::int FROM pg_settings WHERE name LIKE 'tcp_keep%'")
        tcp = {name.removeprefix("tcp_keepalives_"): value for name, value in cursor.fetchall()}
    assert tcp["idle"] + tcp["interval"] * tcp["count"] == 20
