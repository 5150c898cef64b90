"""Django's own session store and user lookup, made quicker, since every request runs both.

Stored sessions name `campaigns.signed_in.Backend`, and are signed with the name `SessionStore`.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns import raw_sql
from campaigns.models import User


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in raw_sql.select(Session, {"session_key": self.session_key}):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, raw_sql.select(User, {"id": user_id})), None)
