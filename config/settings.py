from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import django
import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from campaigns.system import secret_key
from config import data, static_version

django_stubs_ext.monkeypatch()
env = environ.Env()

# A wheel carries templates and static files inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = data.folder()

# Servers that share a database must share this, so WARDRUM_SECRET_KEY can give it.
SECRET_KEY = secret_key.from_environment() or secret_key.read(DATA)
KEY_FROM_ENVIRONMENT = bool(secret_key.from_environment())
DEBUG = env.bool("WARDRUM_DEBUG", default=False)

# A laptop's address changes from week to week, so `config.hosts` checks host names instead.
ALLOWED_HOSTS = ["*"]
EXTRA_HOSTS: list[str] = env.list("WARDRUM_HOSTS", default=[])
LAN_ADDRESS: str = env.str("WARDRUM_LAN_ADDRESS", default="")
OPEN_SIGN_UP: bool = env.bool("WARDRUM_OPEN_SIGN_UP", default=False)

# Hosted mode: one public address, behind a proxy that speaks HTTPS.
SITE_URL: str = env.str("WARDRUM_URL", default="").rstrip("/")
# Whose X-Forwarded-For and X-Forwarded-Proto are believed.
PROXIES: list[str] = env.list("WARDRUM_PROXIES", default=["127.0.0.1"])
if SITE_URL:
    _site = urlsplit(SITE_URL)
    if _site.scheme != "https" or not _site.hostname or _site.path:
        raise ImproperlyConfigured("WARDRUM_URL must be like https://wardrum.example.org.")
    EXTRA_HOSTS.append(_site.hostname)
    # A health check comes straight from this machine, on plain HTTP.
    ALLOWED_HOSTS = [*EXTRA_HOSTS, "127.0.0.1", "localhost"]
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_SSL_HOST = _site.netloc
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "campaigns",
    "sheets",
    "spellbooks",
    "encounters",
    "adventures",
    "gamebooks",
    "reference",
    "config.admin.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
]

MIDDLEWARE = [
    # First, since the error pages read `request.htmx` whichever middleware failed.
    "django_htmx.middleware.HtmxMiddleware",
    "config.logs.log_requests",
    "config.hosts.check_host",
    "config.compressing.CompressText",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.middleware.request_limits.RequestLimits",
    "django.contrib.messages.middleware.MessageMiddleware",
    # Before sign-in is required: a form sent again may have lost the cookie that it earned.
    "campaigns.middleware.repeated_forms.OncePerForm",
    "campaigns.middleware.password_guesses.GuessesUnderWay",
    "campaigns.middleware.sign_in_required.SignInRequired",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"

_BUILTIN_TAGS = ["campaigns.templatetags.memo", "reference.links"]
if django.VERSION < (6, 0):  # Which has template partials of its own.
    INSTALLED_APPS.append("template_partials")
    _BUILTIN_TAGS.append("template_partials.templatetags.partials")

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": _BUILTIN_TAGS,
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / data.SQLITE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks: IMMEDIATE makes each transaction the campaign's lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL, because laptops lose power. On macOS only `fullfsync` reaches the disk itself.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }
}
if env.str("DATABASE_URL", default=""):
    if urlsplit(env.str("DATABASE_URL")).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://, or be unset.")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs Wardrum's `postgres` extra installed.")
    _postgres = env.db("DATABASE_URL")
    # Planning our small queries costs PostgreSQL more than running them, so it keeps the plans.
    _options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2}
    _postgres["OPTIONS"] = _options | _postgres.get("OPTIONS", {})
    DATABASES["default"] = _postgres | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
data.make_private(DATA, with_sqlite=not env.str("DATABASE_URL", default=""))
DATABASE_ROUTERS = ["campaigns.snapshot.rows.NoQueriesFromSharedRows"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "campaigns.signed_in.Backend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 10
# A whole club can share one address, so a name is paused there, and not everyone.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_COOLOFF_TIME = 0.25
AXES_LOCKOUT_TEMPLATE = "campaigns/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

# Cookies ignore the port, so the stock names would collide with other Django sites on localhost.
SESSION_COOKIE_NAME = "wardrum_session"
CSRF_COOKIE_NAME = "wardrum_csrf"
CSRF_FAILURE_VIEW = "campaigns.middleware.repeated_forms.csrf_failure"
SESSION_ENGINE = "campaigns.signed_in"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Browsers ignore this header on plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SITE_URL else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# A horde's typed dice, or its picked members, come as a field each.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
# An Obsidian vault is a file for each monster.
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
FILE_UPLOAD_HANDLERS = ["config.uploads.SmallFilesInMemory"]
# Well over a gamebook's 5 MB, so that a paste that is too long comes back in its form.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/" if DEBUG else f"/static/{static_version.digest(ASSETS / 'static')}/"
STATICFILES_DIRS = [ASSETS / "static"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are 4xx answers, and a refusal is an everyday part of play.
        "django.request": {"level": "ERROR"},
        "wardrum": {"level": "INFO" if SITE_URL else "WARNING"},
    },
}
