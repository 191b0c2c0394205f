"""What "louder", "faster" and the like do to the settings."""

from collections.abc import Callable

from quizmaster.store.settings import FASTEST, QUIETEST, SLOWEST, Settings

_VOLUME_STEP = 0.15


def adjusted(
    settings: Settings, control: str, voices: Callable[[], list[str]]
) -> dict[str, object]:
    """The change to make; none at a limit."""
    rate, volume = settings.rate, settings.volume
    change: dict[str, object]
    match control:
        case "louder":
            change = {"volume": min(1.0, round(volume + _VOLUME_STEP, 2))}
        case "quieter":
            change = {"volume": max(QUIETEST, round(volume - _VOLUME_STEP, 2))}
        case "faster":
            change = {"rate": min(FASTEST, rate + (25 if rate < 300 else 50))}
        case "slower":
            change = {"rate": max(SLOWEST, rate - (25 if rate <= 300 else 50))}
        case _:
            names = voices()
            at = names.index(settings.voice) if settings.voice in names else 0
            change = {"voice": names[(at + 1) % len(names)]} if len(names) > 1 else {}
    return {name: value for name, value in change.items() if getattr(settings, name) != value}
