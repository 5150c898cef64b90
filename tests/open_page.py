"""A page that is kept up to date by patches, as a browser keeps it. It has a parser of its own."""

import re

TAG = re.compile(r"<(/?)([\w-]+)([^>]*)>")
REGION = re.compile(r'\s+id="([^"]+)"\s+data-region="([^"]+)"')
PLACEHOLDER = re.compile(r'<\w+ id="([^"]+)" data-unchanged></\w+>')
SWAPPED = re.compile(r'<hx-partial id="([^"]+)"')


def cut_up(html):
    """Each region by its id, with a placeholder for each that is inside it."""
    regions, unfinished, text, position = {}, [], "", 0
    for found in TAG.finditer(html):
        closing, tag, attributes = found.groups()
        if region := REGION.match(attributes):
            text += html[position : found.start()]
            unfinished.append({"tag": tag, "id": region[1], "depth": 0, "before": text})
            text, position = "", found.start()
        if unfinished and tag == (last := unfinished[-1])["tag"]:
            last["depth"] += -1 if closing else 1
            if not last["depth"]:
                assert last["id"] not in regions, f"Two regions are #{last['id']}."
                regions[last["id"]] = text + html[position : found.end()]
                text = f'{last["before"]}<{tag} id="{last["id"]}" data-unchanged></{tag}>'
                position = found.end()
                unfinished.pop()
    assert not unfinished
    return regions


class OpenPage:
    def __init__(self, html=""):
        self.regions = cut_up(html)

    @property
    def headers(self):
        digests = (REGION.search(html)[2] for html in self.regions.values())
        return {"HX-Request": "true", "Wardrum-Regions": " ".join(digests)}

    def take(self, answer):
        """Show a whole page, or a patch. Returns the ids of the regions that came."""
        missing = set(SWAPPED.findall(answer)) - set(self.regions)
        assert not missing, f"There is no {missing} to swap."
        arrived = cut_up(answer)
        known, shown = self.regions | arrived, ["live"]
        for each in shown:
            shown += PLACEHOLDER.findall(known[each])
        assert len(shown) == len(set(shown)), "A region is shown twice."
        self.regions = {each: known[each] for each in shown}
        return set(arrived)

    def html(self, region="live"):
        return PLACEHOLDER.sub(lambda found: self.html(found[1]), self.regions[region])
