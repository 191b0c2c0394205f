"""What a page may send: one `Hello`, then any number of `Request`s."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

LARGEST_MESSAGE = 2048  # bytes

Role = Literal["screen", "player", "host"]
Short = Annotated[str, Field(max_length=64)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Hello(_Message):
    role: Role
    key: Short
    """The room's code, or the host's key."""
    phone: Annotated[str, Field(min_length=16, max_length=64)]


class Request(_Message):
    id: Annotated[int, Field(ge=0, lt=2**31)]
    """Comes back in the reply."""
    action: Short
    value: Annotated[int, Field(ge=0, le=1000)] | Annotated[str, Field(max_length=200)] | None = (
        None
    )
    moment: Short = ""
