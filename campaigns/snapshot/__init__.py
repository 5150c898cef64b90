"""The one cache: `campaign.snapshot` remembers the rows that it is asked for.

    gear = campaign.snapshot.filter(Item, owner__in=[3, 4])

Only the first asking is a query. No model is registered, and nothing is invalidated by hand.

- **Pages** share one snapshot for each campaign, in each worker. The log says what has changed
  since its revision, and a copy with those changes takes its place (`shared.py`). Its rows are
  read-only, since other threads hold them too.
- **An action** has its own, which follows `act.add` and `act.change`. If the pages' snapshot proves
  current under the lock, rows are copied from that as they are asked for. The rest are read from
  the database. So an action never has a stale row, nor one that a page holds.
- **Anywhere else** nothing is remembered, and each asking is a query.

What is worked out from rows is kept by one rule: the same inputs give the same result. Put `@memo`
on a function (`memo.py`), or `{% memo %}` round part of a template.

The ORM still works everywhere. Use it for history, for joins, and for whatever is seldom asked.
"""
