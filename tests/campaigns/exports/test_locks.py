"""SQLite has one write lock for every table, so the slow parts of a file must not hold it."""

import pytest
from django.db import connection

from campaigns.exports import catalogue, checking, exporting
from tests.campaigns.exports.carrying import assert_same, exported, imported, upload

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def locked(monkeypatch):
    """Whether the real database was in a transaction at each id translated, check and trial."""
    real, seen = connection.atomic_blocks, []

    def watch(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a: seen.append(bool(real)) or original(*a))

    watch(exporting, "_tables")
    watch(checking, "tables")
    monkeypatch.setattr(catalogue, "dry_run_checks", [lambda campaign: seen.append(bool(real))])
    return seen


def test_a_file_is_written_checked_and_tried_outside_any_transaction(gm, hero, locked):
    imported(gm, exported(gm))
    sheet = gm.get("export-character", "sheet", hero).content
    assert upload(gm.client, gm.url("import-character"), sheet).status_code == 302
    assert locked == [False] * 6


def test_a_longer_log_adds_no_statement_under_the_lock(gm, hero):
    def under_the_lock():
        data, statements = exported(gm), []

        def count(execute, sql, parameters, many, context):
            if context["connection"].in_atomic_block:
                statements.append(len(parameters or ()))
            return execute(sql, parameters, many, context)

        with connection.execute_wrapper(count):
            assert_same(data, exported(imported(gm, data)))
        return statements

    gm.tap("gain", hero, things="spear")
    short = under_the_lock()
    for thing in ("rope", "sack", "sling"):
        gm.tap("gain", hero, things=thing)
    assert under_the_lock() == short
