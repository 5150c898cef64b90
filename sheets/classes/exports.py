"""How classes and ancestries are carried in an export."""

from campaigns.exports import catalogue
from sheets.classes import upgrades

catalogue.upgrades[3].append(upgrades.keep_figures)
