"""What becomes of books and invitations when two users are merged."""

from campaigns.accounts.merge_users import Belonging
from campaigns.models import User
from gamebooks.models import Book, Invitation


def _shelve_each_book_once(kept: User, other: User) -> None:
    for twin in other.books.all():
        if book := kept.books.filter(edition=twin.edition_id).first():
            book.shared_with.add(*twin.shared_with.all())
            twin.delete()


def _keep_one_invitation(kept: User, other: User) -> None:
    if Invitation.objects.filter(host=kept).exists():
        Invitation.objects.filter(host=other).delete()


BELONGINGS = [
    Belonging(Book, "owner", "book", _shelve_each_book_once),
    Belonging(Invitation, "host", prepare=_keep_one_invitation),
]
