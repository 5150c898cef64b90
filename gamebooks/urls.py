from django.urls import include, path

from gamebooks.views import front_door, library, playing

one_barbarian = [
    path("begin/", playing.begin, name="begin-book"),
    path("close/", playing.close, name="close-book"),
    path("journal/", playing.journal, name="journal"),
    path("saga.md", playing.saga_as_markdown, name="saga"),
]

urlpatterns = [
    path("solo/", front_door.front_door, name="solo"),
    path("solo/fallen/", front_door.fallen, name="fallen"),
    path("solo/invite/", front_door.invite, name="invite-solo"),
    path("solo/join/<slug:invitation>/", front_door.join, name="join-solo"),
    path("books/", library.index, name="books"),
    path("books/<int:book_id>/", library.check, name="book"),
    path("books/<int:book_id>/share/", library.share, name="share-book"),
    path("books/<int:book_id>/reread/", library.reread, name="reread-book"),
    path("books/<int:book_id>/odds/", library.work_out_odds, name="book-odds"),
    path("books/<int:book_id>/remove/", library.remove, name="remove-book"),
    path("c/<int:campaign_id>/barbarians/<int:barbarian_id>/", include(one_barbarian)),
]
