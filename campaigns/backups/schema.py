"""Whether a database suits this release of Wardrum, and which release last migrated it."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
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


class Schema:
    """Refuses a database that has had migrations which this release doesn't know."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(connection)
        self._loader = self._executor.loader
        self.applied = list(self._loader.applied_migrations)
        known = set(self._loader.disk_migrations)
        known |= {
            old for squashed in self._loader.replacements.values() for old in squashed.replaces
        }
        if set(self.applied) - known:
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
