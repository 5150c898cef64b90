from adventures.models.treasure import TakenHoard
from campaigns.exports import shapes as s
from campaigns.exports.catalogue import declare

declare(TakenHoard, shapes={"lines": s.list_of(s.row_of(s.text, s.text))})
