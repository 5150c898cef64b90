from django.urls import URLPattern, path

from adventures.importing.views import adventures, previews, rooms

ADVENTURE = "adventures/<int:adventure_id>/"
PREVIEW = "adventures/preview/<slug:preview_token>/"
FOUND_ROOM = f"{PREVIEW}<int:number>/"

at_the_table: list[URLPattern] = [
    path("adventures/", adventures.adventures, name="adventures"),
    path("adventures/write/", adventures.write, name="write-adventure"),
    path("adventures/sample/", adventures.add_sample, name="add-sample-dungeon"),
    path("adventures/copy/", adventures.copy, name="copy-adventure"),
    path(f"{ADVENTURE}play/", adventures.play, name="play-adventure"),
    path(f"{ADVENTURE}rename/", adventures.rename, name="rename-adventure"),
    path(f"{ADVENTURE}delete/", adventures.delete, name="delete-adventure"),
    path(f"{ADVENTURE}paste/", adventures.paste_more, name="paste-more"),
    path("adventures/read/", previews.read_module, name="read-module"),
    path("adventures/preview/", previews.preview_adventure, name="preview-adventure"),
    path(f"{PREVIEW}add/", previews.add, name="add-preview"),
    path(f"{PREVIEW}discard/", previews.discard, name="discard-preview"),
    path(f"{FOUND_ROOM}rename/", previews.rename_room, name="rename-found-room"),
    path(f"{FOUND_ROOM}split/", previews.split_room, name="split-found-room"),
    path(f"{FOUND_ROOM}join/", previews.join_room, name="join-found-room"),
    path(f"{ADVENTURE}add-room/", rooms.add_room, name="add-room"),
    path("rooms/<int:room_id>/edit/", rooms.edit_room, name="edit-room"),
    path("rooms/<int:room_id>/delete/", rooms.delete_room, name="delete-room"),
]
