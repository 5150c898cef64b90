"""The GM's pages on the narrowest phone."""

from playwright.sync_api import expect

from tests.browser.conftest import carry_on
from tests.browser.steps import press

BROKEN_WORDS = """panel => {
  const broken = [], texts = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      const range = document.createRange();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
TAKES_A_TAP_20_PX_UP = """word => {
  const box = word.getBoundingClientRect();
  return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2 - 20) === word;
}"""


def test_nothing_is_crushed_and_a_live_word_takes_a_thumb(device, demo, sample):
    phone, table = device("phone"), demo.url + sample[1].table
    phone.set_viewport_size({"width": 320, "height": 640})
    carry_on(phone, demo, sample[1]).goto(f"{table}rules/")
    press(phone, "BCPRPG")
    expect(phone.locator("#switches")).to_contain_text("Black Gates")
    assert phone.locator("#main").evaluate(BROKEN_WORDS) == []

    phone.goto(f"{table}players/")
    assert phone.locator("#main .item").last.evaluate(BROKEN_WORDS) == []

    phone.goto(f"{table}adventure/")
    press(phone, "The Sunken Stair Rooms")
    phone.locator("#room-list").get_by_role("link", name="Chapel of Low Water").click()
    word = phone.get_by_role("button", name="save against Breath")
    word.scroll_into_view_if_needed()
    assert word.evaluate(TAKES_A_TAP_20_PX_UP)
    title = phone.locator(".room-title")
    edit = title.get_by_role("button", name="Edit")
    assert edit.bounding_box()["y"] == title.bounding_box()["y"]
