"""The room's secrets and who sits where: all that must outlive a crash for phones to return."""

import secrets
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from quizmaster.table_types import Seat

MOST_PHONES = 64


def _new_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


class Room(BaseModel):
    """Frozen, so that the server's thread can hand it to the one that saves it."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    address: str = ""
    code: Annotated[str, Field(pattern=r"^[0-9]{6}$", default_factory=_new_code)]
    host_key: Annotated[str, Field(min_length=16, default_factory=lambda: secrets.token_hex(12))]
    seats: dict[str, str] = {}
    """Each phone's seat, by `phone_id`."""

    def is_taken(self, seat: Seat) -> bool:
        return not seat.shared and seat.name in self.seats.values()

    def seating(self, phone: str, name: str | None) -> "Room":
        """With this phone in that seat, or in none."""
        others = [(other, seat) for other, seat in self.seats.items() if other != phone]
        return self.model_copy(update={"seats": dict(others) | ({phone: name} if name else {})})

    def freeing(self, name: str) -> "Room":
        kept = {phone: seat for phone, seat in self.seats.items() if seat != name}
        return self.model_copy(update={"seats": kept})


def new_room() -> Room:
    return Room.model_validate({})


def saved_room(note: object) -> Room | None:
    try:
        return Room.model_validate(note)
    except ValidationError:
        return None


def phone_id(secret: str) -> str:
    """A page makes up its own secret. Only a hash is kept, so a saved game gives away no seat."""
    return sha256(secret.encode()).hexdigest()[:24]
