from adventures.management.module_files import ReadingCommand
from adventures.reading import read_adventure, read_room
from adventures.reading.found import StatLine


class Command(ReadingCommand):
    help = "Print the rooms of a text, Markdown or PDF module as JSON. Saves nothing."

    def report(self, text: str) -> object:
        adventure = read_adventure(text)
        for remark in adventure.remarks:
            self.stderr.write(remark)
        rooms = [
            {"key": room.key or None, "title": room.title or None, "foes": _foes(room.text)}
            for room in adventure.rooms
            if room.is_room
        ]
        return {"rooms": rooms, "tables": len(adventure.tables)}


def _foes(text: str) -> list[dict[str, object]]:
    stat_lines = [block for block in read_room(text) if isinstance(block, StatLine)]
    return [{"name": line.name, "count": line.count} for line in stat_lines]
