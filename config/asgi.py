"""Django runs as WSGI in a thread pool, which keeps its connections; streams run on the loop."""

import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django = get_wsgi_application()

from campaigns.live.streams import hold_streams  # noqa: E402 (needs the apps loaded)
from config.request_bodies import whole_requests  # noqa: E402
from config.static_files import StaticFiles  # noqa: E402
from config.wsgi_bridge import in_threads  # noqa: E402

application = hold_streams(whole_requests(in_threads(StaticFiles(django))))

# Every request waits while garbage is collected. So the program itself, views and all, is left
# out of the search, and what requests leave is collected a little at a time.
import_module(settings.ROOT_URLCONF)
gc.freeze()
gc.set_threshold(2_000, 10, 100)
