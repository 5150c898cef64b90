"""Whether this server's secret key is the one that its database's sign-ins were made with.

With any other, it would sign people out and refuse guests' recovery codes. The database keeps a
fingerprint of the right one, from which the key can't be worked out.
"""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils.crypto import salted_hmac

from campaigns.models import KeyFingerprint
from campaigns.signed_in import SessionStore
from campaigns.system import secret_key
from rules.refusal import Refusal

SESSIONS_TRIED = 20
WRONG = (
    "The secret key in {where} isn't the one that this database's sign-ins were made with. "
    f"Set {secret_key.VARIABLE} to the key that the other servers use, or that this one used "
    f"before: look in their environment, or in the file `{secret_key.NAME}` in their data folder. "
    "If it is lost, or you mean to change it, run `wardrum accept_key`. That signs everyone out "
    "and ends guests' recovery codes."
)


def check(database: str = DEFAULT_DB_ALIAS) -> None:
    """The database may be empty, or an earlier release's."""
    tables = connections[database].introspection.table_names()
    has_table = KeyFingerprint._meta.db_table in tables
    known = KeyFingerprint.objects.using(database).first() if has_table else None
    was_chosen = settings.KEY_FROM_ENVIRONMENT or (known and known.from_environment)
    if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" and not was_chosen:
        return  # A laptop's database that was copied without its key must still open.
    if known:
        is_right = known.digest == _digest(settings.SECRET_KEY)
    else:
        is_right = Session._meta.db_table not in tables or _fits_the_sessions(database)
    if not is_right:
        file = settings.DATA / secret_key.NAME
        where = secret_key.VARIABLE if settings.KEY_FROM_ENVIRONMENT else file
        raise Refusal(WRONG.format(where=where))


def has_changed() -> bool:
    """Whether a restore or `accept_key` has given the database another key than this server's."""
    return KeyFingerprint.objects.exclude(digest=_digest(settings.SECRET_KEY)).exists()


def record(key: str, database: str = DEFAULT_DB_ALIAS) -> None:
    values = {"digest": _digest(key), "from_environment": settings.KEY_FROM_ENVIRONMENT}
    fingerprints = KeyFingerprint.objects.using(database)
    if not fingerprints.filter(**values).exists():  # A server on a full disk can still start.
        fingerprints.update_or_create(pk=1, defaults=values)


def _digest(key: str) -> str:
    return salted_hmac("key fingerprint", "", secret=key, algorithm="sha256").hexdigest()


def _fits_the_sessions(database: str) -> bool:
    """Until a server has recorded a fingerprint, the latest sign-ins are the evidence."""
    latest = Session.objects.using(database).order_by("-expire_date")[:SESSIONS_TRIED]
    return not latest or any(map(_is_signed_by_us, latest))


def _is_signed_by_us(session: Session) -> bool:
    try:
        signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
