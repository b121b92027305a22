import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, SecretStr, StringConstraints
from pydantic_core import PydanticCustomError

from earmark.paper import Notice
from earmark.settings import AccountsMode, KeyVendorName, SpeechProviderName, TextProviderName
from earmark_gateway.accounts.allowances import Allowance
from earmark_gateway.accounts.users import normal_email


def _email(text: str) -> str:
    email = normal_email(text)
    if not (email.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", email)):
        raise PydanticCustomError("email", "That is not an email address")
    return email


def _key(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]{1,500}", text):
        raise PydanticCustomError("key", "A key is one word of up to 500 plain characters")
    return SecretStr(text)


Email = Annotated[str, StringConstraints(max_length=254), AfterValidator(_email)]
Secret = Annotated[str, Field(max_length=1024, repr=False)]
NewPassword = Annotated[str, Field(min_length=8, max_length=1024, repr=False)]


class SignUp(BaseModel):
    email: Email
    password: NewPassword
    invite: Secret = ""
    """The token in an invite link, where the server asks for one."""


class SignIn(BaseModel):
    email: Email
    password: Secret


class Reset(BaseModel):
    token: Secret
    password: NewPassword


class PasswordChange(BaseModel):
    password: Secret
    new_password: NewPassword


class Confirmation(BaseModel):
    password: Secret


class Identity(BaseModel):
    id: str
    email: str | None
    """None with accounts off."""


class NewKey(BaseModel):
    key: Annotated[SecretStr, AfterValidator(_key)]


class StoredKey(BaseModel):
    """No part of the key itself is ever sent back."""

    vendor: KeyVendorName
    readable: bool
    """False if the server's secret has changed since. It must then be saved again."""


class ProviderOption(BaseModel):
    name: TextProviderName
    paid_by: Literal["listener", "operator", "nobody"]


class ProviderChoice(BaseModel):
    """None picks the listener's own key if they have one, else the server's provider."""

    text_provider: TextProviderName | None = None
    speech_provider: SpeechProviderName | None = None


class Account(Identity):
    accounts: AccountsMode
    can_keep_keys: bool
    keys: list[StoredKey]
    text_provider: TextProviderName
    speech_provider: SpeechProviderName
    text_options: list[ProviderOption]
    speech_options: list[ProviderOption]
    allowances: list[Allowance]
    notices: list[Notice]


class NewToken(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class Token(BaseModel):
    id: str
    name: str
    created_at: float
    used_at: float | None
    """To within an hour."""


class IssuedToken(Token):
    token: str
    """Shown this once. Send it as `Authorization: Bearer`."""


class Tokens(BaseModel):
    items: list[Token]
