"""Bringing a module in, writing rooms by hand, and copying from another campaign.

A paste or a file is put in a folder of its own (`previews`), and read there (`sources`), by another
process if that will take long (`reading_jobs`). The GM mends what was found (`reshaping`), and only
adding it goes through the runner.
"""
