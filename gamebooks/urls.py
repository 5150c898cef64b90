from django.urls import include, path

from gamebooks.views import library, playing, start

one_barbarian = [
    path("begin/", playing.begin, name="begin-book"),
    path("close/", playing.close, name="close-book"),
    path("journal/", playing.journal, name="journal"),
    path("saga.md", playing.saga_as_markdown, name="saga"),
]

urlpatterns = [
    path("solo/", start.start_solo_game, name="solo"),
    path("solo/fallen/", start.fallen, name="fallen"),
    path("solo/invite/", start.invite, name="invite-solo"),
    path("solo/join/<slug:invitation>/", start.accept_invitation, name="join-solo"),
    path("books/", library.index, name="books"),
    path("books/<int:book_id>/", library.check, name="book"),
    path("books/<int:book_id>/share/", library.share, name="share-book"),
    path("books/<int:book_id>/reread/", library.reread, name="reread-book"),
    path("books/<int:book_id>/odds/", library.work_out_odds, name="book-odds"),
    path("books/<int:book_id>/remove/", library.remove, name="remove-book"),
    path("c/<int:campaign_id>/barbarians/<int:barbarian_id>/", include(one_barbarian)),
]
