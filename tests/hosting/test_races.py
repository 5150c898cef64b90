from concurrent.futures import ThreadPoolExecutor

from tests.hosting.blows import Blows
from tests.server import Server

CLIENTS, HITS = 8, 400


def test_eight_clients_racing_with_duplicates_add_up_exactly(tmp_path, database):
    workers = ["--workers", "2"] if database else []
    # Every fourth hit is sent twice running, and so by two clients at once.
    keys = [str(n) for n in range(HITS) for _ in range(1 if n % 4 else 2)]
    with Server(tmp_path, "--demo", *workers, database=database).migrated() as server:
        blows = Blows(server, "Grukk the Chief")

        def client(first):
            gm = blows.gm.again()
            for key in keys[first::CLIENTS]:
                blows.strike(key, gm)

        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(client, range(CLIENTS)))
        assert blows.landed() == set(keys)
