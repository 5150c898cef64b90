import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.checkpoint import Checkpoint
from tests.server import Server
from tests.visitor import Visitor

# Playwright leaves an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=10_000)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
]


def chromium():
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return os.environ.get("WARDRUM_BROWSER") or found


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": chromium(), "args": QUIET}


@pytest.fixture(scope="session")
def unanswered():
    """The posts that got no answer, on which a server may still be at work."""
    return set()


@pytest.fixture
def device(browser, unanswered):
    """Opens browsers that share nothing, and fails on a script error or an outside request."""
    contexts, trouble = [], []

    def watch(request):
        host = urlsplit(request.url).hostname
        if host and not host.startswith("127.") and host != "localhost":
            trouble.append(f"Asked another host for {request.url}")

    def open_device(kind, **options):
        phone = kind == "phone"
        size = {"width": 360, "height": 740} if phone else {"width": 1366, "height": 768}
        contexts.append(
            browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options)
        )
        contexts[-1].on("request", lambda sent: sent.method == "POST" and unanswered.add(sent))
        contexts[-1].on("response", lambda answer: unanswered.discard(answer.request))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("request", watch)
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("console", lambda m: "Content Security" in m.text and trouble.append(m.text))
        return page

    yield open_device
    for context in contexts:
        context.close()
    assert not trouble


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path).migrated() as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample's data, in which its GM and its player have already signed in."""
    with Server(tmp_path_factory.mktemp("sample"), "--demo").migrated() as first:
        gm, player = (Visitor(first.url).enter(first.links[who]) for who in ("GM", "Player"))
        gm.get(f"{gm.table}fight/")
        return first.data, gm, player


def serving(sample, folder):
    shutil.copytree(sample[0], folder / "data")
    return Server(folder, "--demo")


@pytest.fixture(scope="session")
def shared_demo(tmp_path_factory, sample):
    """Starting a server takes as long as most tests do, so they take turns with this one."""
    with serving(sample, tmp_path_factory.mktemp("shared")) as running:
        yield Checkpoint(running)


@pytest.fixture
def demo(request, tmp_path, sample, unanswered):
    """A server with the sample, as nobody has yet played it."""
    with ExitStack() as cleanup:
        if request.node.get_closest_marker("own_server"):
            running = cleanup.enter_context(serving(sample, tmp_path))
        else:
            running = request.getfixturevalue("shared_demo").go_back(restart=bool(unanswered))
            unanswered.clear()
        earlier = len(running.output)
        yield running
    assert "Traceback" not in running.output[earlier:]


def carry_on(page, server, visitor):
    cookies = visitor.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
    page.goto(server.url + visitor.path)
    return page


@pytest.fixture
def laptop(device, demo, sample):
    """The GM, on the sample fight."""
    return carry_on(device("laptop"), demo, sample[1])


@pytest.fixture
def phone(device, demo, sample):
    """The sample's player, on Ysolde's sheet."""
    return carry_on(device("phone"), demo, sample[2])
