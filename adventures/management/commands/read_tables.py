from dataclasses import asdict

from adventures.management.module_files import ReadingCommand
from adventures.reading import read_tables


class Command(ReadingCommand):
    help = "Print the random tables in a text, Markdown, CSV or PDF file as JSON. Saves nothing."

    def report(self, text: str) -> object:
        return [asdict(table) | {"title": table.title or None} for table in read_tables(text)]
