"""Django runs as WSGI in a thread pool, which keeps its connections; streams run on the loop."""

import gc
import os
from functools import partial
from importlib import import_module

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django = get_wsgi_application()

from campaigns.live.streams import hold_streams  # noqa: E402 (needs the apps loaded)
from config.request_bodies import reading_whole_bodies, whole_requests  # noqa: E402
from config.roomy_stack import with_room  # noqa: E402
from config.static_files import StaticFiles  # noqa: E402

# Room for any page or static file, so that a phone that stops reading one holds no thread.
PIECES_OF_AN_ANSWER = 256

wsgi = partial(with_room, reading_whole_bodies(StaticFiles(django)))
in_threads = WSGIMiddleware(wsgi, send_queue_size=PIECES_OF_AN_ANSWER)
application = hold_streams(whole_requests(in_threads))

# Every request waits while garbage is collected. So the program itself, views and all, is left
# out of the search, and what requests leave is collected a little at a time.
import_module(settings.ROOT_URLCONF)
gc.freeze()
gc.set_threshold(2_000, 10, 100)
