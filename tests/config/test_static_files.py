"""Static files' addresses carry a version, and pages name all the modules that they need."""

import re
import shutil
from wsgiref.util import setup_testing_defaults

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static

from config.static_files import StaticFiles
from config.static_version import digest

pytestmark = pytest.mark.same_on_any_database
STATIC = settings.ASSETS / "static"
UTILITY = re.compile(
    r"(?<![\w-])((?:[mp][tbsexy]?|w|h|gap|fs)-(?:\d+|auto)"
    r"|(?:d|fw|flex|align|justify|order|text|position|overflow|float|border|bg)-[\w-]+)"
)


@pytest.fixture(scope="module")
def files():
    def django(environ, start_response):
        start_response("404 Not Found", [])
        return []

    return StaticFiles(django)


def ask(files, path):
    environ, answer = {"PATH_INFO": path, "REQUEST_METHOD": "HEAD"}, []
    setup_testing_defaults(environ)
    files(environ, lambda status, headers: answer.extend([status, dict(headers)]))
    return int(answer[0][:3]), answer[1].get("Cache-Control")


@pytest.mark.parametrize("name", ["js/main.js", "drum.svg", "admin/css/base.css"])
def test_a_file_is_kept_for_good_only_under_its_own_version(files, name):
    assert static(name) == f"/static/{digest(STATIC)}/{name}"
    assert ask(files, static(name)) == (200, "max-age=315360000, public, immutable")
    assert ask(files, f"/static/0123456789ab/{name}") == (200, "no-store")
    assert ask(files, f"/static/{name}") == (200, "no-store")
    assert ask(files, static(f"{name}.gone")) == (404, None)


def test_in_debug_a_file_is_asked_for_each_time(settings):
    settings.DEBUG, settings.STATIC_URL = True, "/static/"
    assert ask(StaticFiles(None), "/static/js/main.js") == (200, "max-age=0, public")


def test_the_version_follows_names_and_content_and_not_the_place_or_the_date(tmp_path):
    copy = shutil.copytree(STATIC, tmp_path / "copy", copy_function=shutil.copyfile)
    (copy / ".DS_Store").write_text("A file manager's")
    assert digest(copy) == digest(STATIC)
    (copy / "js/dom.js").write_text("// Changed")
    changed = digest(copy)
    (copy / "js/dom.js").rename(copy / "js/don.js")
    assert len({digest(STATIC), changed, digest(copy)}) == 3


def test_a_page_preloads_its_modules_imports_and_not_what_is_loaded_on_demand(gm):
    page = gm.get("table").text
    preloaded = re.findall(r'"modulepreload" href="[^"]*/js/(\w+)\.js"', page)
    assert {"taps", "dom", "picks"} <= set(preloaded)
    assert len(preloaded) == len(set(preloaded))
    assert not {"results", "type_ahead", "popover_polyfill"} & set(preloaded)
    assert "modulepreload" not in render_to_string("500.html")


def test_our_part_of_bootstrap_has_every_utility_that_templates_use():
    """If one is missing, add its family to scripts/bootstrap.scss and run scripts/vendor."""
    styles = "".join(file.read_text(encoding="utf-8") for file in STATIC.rglob("*.css"))
    used = {
        name
        for file in (settings.ASSETS / "templates").rglob("*.html")
        for classes in re.findall(r'class="([^"]*)"', file.read_text(encoding="utf-8"))
        for name in UTILITY.findall(classes)
    }
    assert "mb-3" in used
    assert used - set(re.findall(r"\.([\w-]+)", styles)) == set()
