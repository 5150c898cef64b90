import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from encounters.bestiary.importing import drafts
from encounters.bestiary.statblocks import SHIPPED
from encounters.bestiary.statblocks.search import search
from encounters.models import Monster
from encounters.models.monster import Draft
from tests.factories import MemberFactory, MonsterFactory
from tests.fights import Tracker
from tests.seat import Seat, fields, text

TWO = "Imp: AC 5, HD 2, hp 9, D 1-4, ML 6\nApe: AC 6, HD 4, D 1-8, ML 9"


def bring(seat, pasted="", **files):
    uploads = [SimpleUploadedFile(f"{name}.csv", data) for name, data in files.items()]
    return seat.client.post(reverse("bestiary"), {"text": pasted, "files": uploads}, follow=True)


def finish(seat, **data):
    return seat.client.post(reverse("finish-import"), data, follow=True)


def settle(seat, name, **data):
    url = reverse("settle-draft", args=[Draft.objects.get(name=name).pk])
    return seat.client.post(url, data, follow=True)


def shelf():
    return list(Monster.objects.values_list("name", "ac"))


class TestImporting:
    @pytest.mark.parametrize("hit_dice", ["1", "lots"])
    def test_the_preview_names_an_encoding_that_is_not_unicode(self, gm, hit_dice):
        sheet = f"Name,AC,HD,Damage\nГоблин,6 [13],{hit_dice},1d6\n".encode("cp1251")
        preview = text(bring(gm, caves=sheet))
        assert "Гоблин" in preview
        assert "Read as Windows-1251 (Cyrillic)" in preview

    def test_nothing_is_saved_until_the_preview_is_accepted(self, gm):
        assert "Add 2 to my bestiary" in text(bring(gm, TWO))
        assert not shelf()
        finish(gm)
        assert shelf() == [("Ape", 13), ("Imp", 14)]
        assert Monster.objects.get(name="Imp").source == TWO.splitlines()[0]
        assert Tracker(gm, "imp").creature("Imp").hp == 9

    def test_the_preview_marks_what_was_derived(self, gm):
        shown = text(bring(gm, "Imp: HD 2, ML 6; likes spoons\nApe: AC 6, HD 4"))
        assert "AC 7 [12] (derived) HD 2 1d6 (derived) ML 6 To hit" in shown
        assert "Kept as notes: likes spoons" in shown

    def test_one_block_goes_straight_to_its_form(self, gm):
        assert text(bring(gm, "Imp: HD 2, D 1-4, ML 6")).count("Not in the text") == 1

    def test_a_bad_entry_is_named_and_waits_while_the_rest_come_in(self, gm):
        sheet = b"Name,AC,HD\nImp,5,2\nApe,6,\n"
        assert "Ape caves.csv, line 3" in text(bring(gm, caves=sheet))
        assert "no Hit Dice" in text(finish(gm))
        assert shelf() == [("Imp", 14)]
        settle(gm, "Ape", text="AC: 6\nHD: 4")
        finish(gm)
        assert shelf() == [("Ape", 13), ("Imp", 14)]

    def test_a_bad_file_is_named_and_the_others_are_read(self, gm):
        shown = text(bring(gm, good=b"Name,HD\nImp,2", scan=b"%PDF-1.4"))
        assert "scan.csv: That is a PDF" in shown
        assert "1 ready" in shown

    @pytest.mark.parametrize(("data", "asked"), [({}, 1), ({"all": "on"}, 0)])
    def test_one_answer_can_settle_all_like_it(self, gm, data, asked):
        bring(gm, "Porter: AC 9, HD 1\nCook: AC 10, HD 1\nHound: AC 4, HD 3 to 7")
        settle(gm, "Porter", answer="0", **data)
        finish(gm)
        assert shelf() == [("Cook", 9), ("Porter", 10)][asked:]
        assert Draft.objects.count() == 1 + asked

    def test_what_was_left_over_is_shown_wherever_a_block_is_previewed(self, gm):
        odd = "Marl beast: AC 5 [14], HD 4, Att 1 × bite (1d8), ML 70"
        fight = Tracker(gm)
        pages = [
            gm.post("preview-foes", fight.pk, text=odd),
            bring(gm, odd),
            bring(gm, f"{odd}\n\nImp: AC 5 [14], HD 1, Att 1 × bite (1d4), ML 7"),
            gm.client.get(reverse("correct-draft", args=[Draft.objects.get(name="Marl beast").pk])),
        ]
        assert [text(page).count("Left over: “ML 70”") for page in pages] == [1, 1, 1, 1]

    def test_a_draft_can_be_corrected_or_left_out(self, gm):
        bring(gm, TWO)
        url = reverse("correct-draft", args=[Draft.objects.get(name="Imp").pk])
        gm.client.post(url, fields(gm.client.get(url)) | {"name": "Soot imp", "ac": "0"})
        settle(gm, "Ape", skip="")
        finish(gm)
        assert shelf() == [("Soot imp", 19)]

    def test_importing_twice_makes_no_twins_even_after_an_edit(self, gm):
        bring(gm, TWO)
        bring(gm, TWO)
        finish(gm)
        url = reverse("edit-monster", args=[Monster.objects.get(name="Imp").pk])
        gm.client.post(url, fields(gm.client.get(url)) | {"name": "Soot imp"})
        assert "2 already here" in text(bring(gm, TWO))
        finish(gm)
        assert "already, as Soot imp" in text(bring(gm, TWO.splitlines()[0]))
        assert shelf() == [("Ape", 13), ("Soot imp", 14)]

    @pytest.mark.parametrize(
        ("choice", "imps"), [("both", [("Imp", 19), ("Imp (B)", 14)]), ("replace", [("Imp", 14)])]
    )
    def test_a_namesake_is_lettered_or_replaces_mine(self, gm, choice, imps):
        MonsterFactory(owner=gm.member.user, name="Imp", ac=19)
        assert "1 name is taken" in text(bring(gm, TWO))
        finish(gm, namesakes=choice)
        assert shelf() == [("Ape", 13), *imps]
        assert Tracker(gm, imps[-1][0]).creature(imps[-1][0]).ac == 14

    def test_a_question_is_asked_once_unless_i_want_it_again(self, gm):
        asking = "Porter: AC 9, HD 1\nApe: AC 6, HD 4"
        bring(gm, asking)
        settle(gm, "Porter", answer="0")
        finish(gm)
        again = text(bring(gm, asking))
        assert "2 already here" in again
        assert "descending or ascending" not in again
        assert "descending or ascending" in text(finish(gm, ask=""))
        settle(gm, "Porter", answer="1")
        finish(gm)
        assert shelf() == [("Ape", 13), ("Porter", 10), ("Porter (B)", 9)]

    def test_hiding_a_classic_is_warned_of(self, gm):
        assert "will hide" not in text(bring(gm, TWO))
        assert "goblin will hide the classic" in text(bring(gm, f"goblin: AC 2, HD 3\n{TWO}"))
        assert "it hides the classic" in text(bring(gm, "Ogre: AC 2, HD 3"))

    def test_a_long_import_shows_its_progress(self, gm, monkeypatch):
        monkeypatch.setattr(drafts, "SLICE", 2)
        assert "2 of 5" in text(bring(gm, "".join(f"Imp: AC {ac}, HD 2\n" for ac in range(5))))
        assert "4 of 5" in text(gm.client.post(reverse("read-monsters")))
        assert gm.client.post(reverse("read-monsters"))["HX-Redirect"] == reverse(
            "preview-monsters"
        )

    def test_a_refusal_keeps_the_paste_and_holds_nothing(self, gm):
        response = bring(gm, "Imp: AC 5, HD 2\n" * 5001)
        assert response.status_code == 422
        assert "over 5,000 monsters" in text(response)
        assert fields(response)["text"][0].count("Imp") == 5001
        assert not Draft.objects.exists()

    def test_a_very_long_paste_comes_as_a_file(self, gm):
        gm.client.post(reverse("bestiary"), {"long_text": SimpleUploadedFile("a", TWO.encode())})
        assert list(Draft.objects.values_list("name", "file")) == [("Imp", ""), ("Ape", "")]

    def test_hundreds_of_files_need_no_more_open_files_than_macos_allows(self, gm):
        resource = pytest.importorskip("resource")
        padding = b"\n" * 9000  # Together they are past what Django keeps in memory.
        notes = {f"note{n}": b"Name,HD,AC\nImp %d,2,4" % n + padding for n in range(300)}
        usual = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))
        try:
            bring(gm, **notes)
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, usual)
        assert Draft.objects.count() == 300

    def test_text_stays_text(self, gm):
        page = bring(gm, sheet=b"Name,HD,Notes\n<b>Imp</b>,2,<i>sly\n<b>Ape,lots,").text
        page += finish(gm).text + gm.client.get(reverse("bestiary")).text
        assert page.count("&lt;b&gt;Imp") > 2
        assert "<b><b>" not in page
        assert "<i>sly" not in page


class TestTakingBack:
    def offered(self, gm):
        return {"imported_at": fields(gm.client.get(reverse("bestiary")))["imported_at"]}

    def take_back(self, gm, offered):
        return text(gm.client.post(reverse("take-back-import"), offered, follow=True))

    def test_what_came_goes_and_what_it_replaced_returns(self, gm):
        before = Monster.objects.values().get(
            pk=MonsterFactory(owner=gm.member.user, name="Imp").pk
        )
        bring(gm, TWO)
        finish(gm, namesakes="replace")
        assert "1 monster is gone. 1 monster is as before" in self.take_back(gm, self.offered(gm))
        assert list(Monster.objects.values()) == [before]

    def test_an_import_added_in_parts_goes_whole_but_for_what_was_edited(self, gm):
        bring(gm, f"{TWO}\nPorter: AC 9, HD 1")
        finish(gm)
        settle(gm, "Porter", answer="0")
        finish(gm)
        url = reverse("edit-monster", args=[Monster.objects.get(name="Imp").pk])
        gm.client.post(url, fields(gm.client.get(url)) | {"ac": "0"})
        self.take_back(gm, self.offered(gm))
        assert shelf() == [("Imp", 19)]

    def test_all_that_one_press_added_goes_though_it_came_in_two_lots(self, gm):
        bring(gm, TWO)
        bring(gm, sheet=b"Name,HD,AC\nCook,1,4\nHound,3,4")
        finish(gm)
        assert "4 monsters are gone" in self.take_back(gm, self.offered(gm))

    def test_one_that_waited_through_a_later_import_is_the_last_import(self, gm):
        bring(gm, "Cook: AC 4, HD 1\nPorter: AC 9, HD 1")
        finish(gm)
        bring(gm, TWO)
        finish(gm)
        settle(gm, "Porter", answer="0")
        finish(gm)
        self.take_back(gm, self.offered(gm))
        assert [name for name, _ in shelf()] == ["Ape", "Cook", "Imp"]

    def test_one_that_replaced_another_of_its_own_import_goes_too(self, gm):
        bring(gm, "Porter: AC 4, HD 2\nPorter: AC 9, HD 1")
        finish(gm)
        settle(gm, "Porter", answer="0")
        finish(gm, namesakes="replace")
        self.take_back(gm, self.offered(gm))
        assert shelf() == []

    def test_one_that_a_later_import_replaced_still_goes_with_its_own(self, gm):
        for pasted in (TWO, "Imp: AC 2, HD 3\nCook: AC 4, HD 1", "Imp: AC 1, HD 4\nOx: AC 4, HD 1"):
            bring(gm, pasted)
            finish(gm, namesakes="replace")
        for left in (["Ape", "Cook", "Imp"], ["Ape", "Imp"], []):
            self.take_back(gm, self.offered(gm))
            assert [name for name, _ in shelf()] == left

    def test_a_second_tap_and_another_gm_take_back_nothing(self, gm):
        for pasted in (TWO, "Cook: AC 4, HD 1\nHound: AC 4, HD 3"):
            bring(gm, pasted)
            finish(gm)
        offered = self.offered(gm)
        assert "nothing has changed" in self.take_back(Seat(MemberFactory(role="gm")), offered)
        self.take_back(gm, offered)
        assert "nothing has changed" in self.take_back(gm, offered)
        assert shelf() == [("Ape", 13), ("Imp", 14)]


def test_a_second_gm_has_a_bestiary_without_running_games_of_their_own(gm):
    second = Seat(MemberFactory(role="gm", campaign=gm.campaign, user__runs_games=False))
    assert reverse("bestiary") in second.client.get(reverse("home")).text
    bring(second, TWO)
    finish(second)
    assert Tracker(second, "imp").creature("Imp").hp == 9


def test_a_copy_of_a_classic_says_that_it_hides_it(gm):
    copy = gm.client.get(reverse("new-monster"), {"like": "Ogre"})
    assert "it hides the classic" in text(copy)
    saved = gm.client.post(reverse("new-monster"), fields(copy), follow=True)
    assert "in place of the classic" in text(saved)


def test_the_download_reads_back_as_known_here_and_whole_elsewhere(gm):
    bring(gm, TWO)
    finish(gm)
    saved = gm.client.get(reverse("download-bestiary")).content
    assert "2 already here" in text(bring(gm, saved=saved))
    other = Seat(MemberFactory(role="gm"))
    assert b"Imp" not in other.client.get(reverse("download-bestiary")).content
    bring(other, saved=saved)
    finish(other)
    assert other.client.get(reverse("download-bestiary")).content == saved


def test_a_copy_takes_a_free_name_and_no_two_share_one(gm):
    MonsterFactory(owner=gm.member.user, ac=17)
    url = reverse("new-monster")
    copy = fields(gm.client.get(url, {"like": "Bog hound"}))
    assert "You already have" in text(gm.client.post(url, copy | {"name": "bog hound"}))
    gm.client.post(url, copy)
    assert shelf() == [("Bog hound", 17), ("Bog hound (B)", 17)]


def test_the_page_searches_mine_and_the_shipped_but_nobody_elses(gm, player):
    MonsterFactory(owner=gm.member.user, name="Bog wolf")
    MonsterFactory(owner=player.member.user, name="Secret wolf")
    page = gm.client.get(reverse("bestiary"), {"q": "wolves"}, headers={"HX-Request": "true"})
    assert [card["name"] for card in page.context["cards"]] == [
        "Wolf",
        "Bog wolf",
        "Dire wolf",
        "Werewolf",
    ]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("gob", "Goblin"),
        ("HARPIES", "Harpy"),
        ("skelton", "Skeleton"),
        ("gobiln", "Goblin"),
        ("mantac", "Manticore"),
        ("orge", "Ogre"),
        ("rats, giant", "Giant rat"),
        ("lizardmen", "Lizard man"),
        ("doppelganger", "Doppelgänger"),
        ("specter", "Spectre"),
        ("undead", "Ghoul"),
        ("xyzzy", None),
    ],
)
def test_search_is_forgiving(query, name):
    found = search(query, [(block.name, block.special) for block in SHIPPED])
    assert (SHIPPED[found[0]].name if found else None) == name


def test_a_lettered_namesake_is_listed_after_the_first():
    assert search("", [("Ogre (B)", ""), ("Ogre", "")]) == [1, 0]
