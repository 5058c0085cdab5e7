"""The kinds of mistake, as a player would name them."""

from dataclasses import dataclass

KIND_NAMES = {
    "wrong_dice": "keeping the wrong dice",
    "stopped_too_soon": "stopping too soon",
    "threw_on_too_long": "throwing on too long",
    "kept_too_many": "keeping a die that should go back",
    "kept_too_few": "throwing back a die that should stay",
}


@dataclass
class KindTally:
    """A player's mistakes of one kind."""

    count: int = 0
    loss: float = 0.0


def kind_of(thrown: int, kept: int, best: int) -> str:
    """Classify a mistake from how many dice were thrown, were kept, and should have been kept."""
    if kept == best:
        return "wrong_dice"
    if kept == thrown:
        return "stopped_too_soon"
    if best == thrown:
        return "threw_on_too_long"
    return "kept_too_many" if kept > best else "kept_too_few"
