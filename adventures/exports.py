"""How adventures are carried in an export."""

from adventures.exploring import exports as exploring  # noqa: F401 (declares them)
from adventures.models import RandomTable
from adventures.pictures import exports as pictures  # noqa: F401 (declares them)
from adventures.treasure import exports as treasure  # noqa: F401 (declares them)
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import declare

declare(RandomTable, shapes={"rows": s.list_of(s.row_of(s.number, s.number, s.text), least=1)})
