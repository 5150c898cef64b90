from playwright.sync_api import expect


def test_a_gm_imports_a_campaign_with_two_gms_and_picks_a_seat(demo, laptop, tmp_path):
    demo.sql("UPDATE campaigns_member SET role = 'gm', name = 'Ben' WHERE role = 'player'")
    file = tmp_path / "two.json"
    file.write_bytes(laptop.request.get(f"{demo.url}/c/1/export/campaign/").body())
    laptop.goto(f"{demo.url}/import/")
    laptop.get_by_label("The exported file").set_input_files(file)
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_role("heading", name="Which GM are you?")).to_be_visible()
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_text("Pick a seat first.")).to_be_visible()
    laptop.get_by_label("Ben").check()
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_text("The others get back in")).to_be_visible()
    mine = "SELECT name FROM campaigns_member WHERE user_id = {} ORDER BY id"
    ((user,),) = demo.sql("SELECT user_id FROM campaigns_member WHERE id = 1")
    assert demo.sql(mine.format(user))[1:] == [("Ben",)]
