"""Whether a database suits this release of Wardrum, and which release last migrated it."""

from functools import cache

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import StateApps

from rules.refusal import Refusal


def check_encoding(connection: BaseDatabaseWrapper) -> None:
    """In any encoding but UTF-8, PostgreSQL fails at the first log line with a dash or a quote."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding != "UTF8":
        raise Refusal(
            f"The database at DATABASE_URL is in {encoding}, and Wardrum needs UTF8. Make one with "
            "`createdb --encoding UTF8 --template template0`. To keep what is in this one, run "
            "`wardrum backup FILE` first, and `wardrum restore FILE` on the new one."
        )


@cache
def _known_migrations() -> set[tuple[str, str]]:
    on_disk = MigrationLoader(None).disk_migrations
    return {*on_disk, *(old for migration in on_disk.values() for old in migration.replaces)}


def is_newer(connection: BaseDatabaseWrapper) -> bool:
    """Whether it has had migrations which this release doesn't know."""
    return bool(MigrationRecorder(connection).applied_migrations().keys() - _known_migrations())


class Schema:
    """Refuses a database that has had migrations which this release doesn't know."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(connection)
        self._loader = self._executor.loader
        self.applied = list(self._loader.applied_migrations)
        if is_newer(connection):
            raise Refusal(
                "This data was made by a newer Wardrum, and has been left as it is. "
                "Upgrade Wardrum, or restore a backup that this version made."
            )

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    @property
    def apps(self) -> StateApps:
        """The models as the database has them, which before a migration isn't as the code does."""
        nodes = [key for key in self.applied if key in self._loader.graph.nodes]
        return self._loader.project_state(nodes).apps
