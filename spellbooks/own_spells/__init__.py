"""The spell list page, and the GM's changes to the campaign's spells, mishaps and dooms."""
