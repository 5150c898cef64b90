"""Bringing monsters in from files, and sending them out as CSV.

`files` tells what kind of file it has and hands it to that kind's reader, each of which gives
excerpts for the stat-block reader. `drafts` holds them for a GM to look over, and `batches` takes
them into the bestiary and back out.
"""
