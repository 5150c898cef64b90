from django.urls import URLPattern, URLResolver, include, path

from spellbooks.views import books, casting, grimoire, items

one_book = [
    path("", books.magic, name="magic"),
    path("edit/", books.edit, name="edit-book"),
    path("draft/", casting.draft, name="draft-spell"),
    path("aim/", casting.aim, name="aim-spell"),
    path("cast/", casting.cast, name="cast"),
    path("cast-as-ruled/", casting.cast_as_ruled, name="cast-as-ruled"),
    path("take-back/", casting.take_back, name="take-back-spell"),
    path("items/", items.at_hand, name="magic-items"),
    path("learn/", books.learn, name="learn-words"),
    path("roll/", books.learn_by_roll, name="roll-words"),
    path("memorise/", books.memorise, name="memorise"),
    path("forget/", books.forget, name="forget-words"),
    path("list/", books.list_spells, name="list-spells"),
    path("fill-slot/", books.fill_slot, name="fill-slot"),
    path("empty-slot/", books.empty_slot, name="empty-slot"),
    path("school/", books.join_school, name="join-school"),
    path("mind/", books.hold_in_mind, name="hold-in-mind"),
]

at_the_table: list[URLPattern | URLResolver] = [
    path("sheets/<int:creature_id>/magic/", include(one_book)),
    path("spells/<int:spell_id>/drop/", books.drop_spell, name="drop-spell"),
    path("spells/<int:spell_id>/settle/", books.settle_name, name="settle-spell-name"),
    path("items/<int:item_id>/copy/", items.copy, name="copy-scroll"),
    path("grimoire/", grimoire.grimoire, name="grimoire"),
    path("grimoire/words/", grimoire.edit_word_list, name="edit-word-list"),
    path("grimoire/<int:casting_id>/", grimoire.rule, name="rule-on-spell"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
