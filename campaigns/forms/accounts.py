from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError

from campaigns.accounts import sign_in_links
from campaigns.forms.base import Form
from campaigns.forms.fields import like
from campaigns.models import Member, User


class AccountForm(Form):
    """Makes an account, gives a guest one, or changes a password."""

    username = like(User, "username", label="Name to sign in with", help_text="No spaces.")
    old_password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    password = forms.CharField(
        strip=False,
        help_text="Eight characters or more.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any, user: User, *, forgotten: bool = False) -> None:
        self.user = user
        has_password = bool(user.pk) and not user.is_guest
        super().__init__(data, initial={"username": user.username if has_password else ""})
        self.fields["username"].widget.attrs |= {"autocapitalize": "none", "autofocus": True}
        if forgotten or not has_password:
            del self.fields["old_password"]
        if has_password:
            self.fields["password"].label = "New password"

    def clean_username(self) -> str:
        name: str = User.normalize_username(self.cleaned_data["username"])
        User.username_validator(name)
        if User.objects.filter(username__iexact=name).exclude(pk=self.user.pk).exists():
            raise ValidationError(f"Someone here already signs in as {name}.")
        return name

    def clean_old_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["old_password"]):
            raise ValidationError("That isn't your current password.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def save(self) -> User:
        self.user.username = self.cleaned_data["username"]
        self.user.set_password(self.cleaned_data["password"])
        self.user.save()
        self.user.end_other_ways_in()
        return self.user


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That name and password don't match. Capitals matter."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"


class RecoveryForm(Form):
    code = forms.CharField(
        label="Recovery code",
        max_length=60,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "autofocus": True}
        ),
    )

    def clean_code(self) -> User:
        if user := sign_in_links.recover(self.cleaned_data["code"]):
            return user
        raise ValidationError(
            "That isn't anyone's code. One looks like KQ3D-7XWM-4TPA-12, "
            "and stops working once it is replaced or a password is set."
        )


class JoinForm(Form):
    name = like(Member, "name", label="Your name", help_text="Yours, not your character's.")
