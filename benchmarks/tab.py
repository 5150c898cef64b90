"""A browser's tab, which says what it shows and is sent the rest."""

import re
from typing import Any

from benchmarks.timing import not_counted
from tests.open_page import OpenPage
from tests.visitor import Visitor


class Tab:
    def __init__(self, visitor: Visitor, path: str) -> None:
        self.visitor = visitor
        self.visit(path)

    def visit(self, path: str) -> None:
        self._page = OpenPage()
        self._show(self.visitor.get(path))
        self.path = self.visitor.path

    def tap(self, path: str, **data: object) -> None:
        self._show(self.visitor.get(path, data, **self._headers, **{"HX-Current-URL": self.path}))

    def refresh(self) -> None:
        self._show(self.visitor.get(self.path, **self._headers))

    def find(self, pattern: str) -> Any:
        with not_counted():
            return re.findall(pattern, self.html)[0]

    def _show(self, answer: str) -> None:
        with not_counted():
            # Release 0.1.0 has no regions, and always sends the whole page.
            if self._page.regions or "data-region" in answer:
                self._page.take(answer)
                answer = self._page.html()
            self.html, self._headers = answer, self._page.headers
