import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Standing:
    position: int
    name: str
    seat: int
    status: str
    """One of "finished", "dnf" and, in an episode that has not ended, "racing"."""
    time_s: float | None
    laps_s: list[float]
    respawns: int
    casts: dict[str, int]


@dataclass(frozen=True)
class Result:
    track: str
    seed: int
    laps: int
    ticks: int
    hash: str
    standings: list[Standing]
    """First to last."""
    own: Standing

    @property
    def finished(self) -> bool:
        return self.own.status == "finished"


def parse_result(text: bytes | None) -> Result:
    fields = json.loads(text or b"")
    standings = [Standing(**standing) for standing in fields.pop("standings")]
    seat = fields.pop("seat")
    return Result(**fields, standings=standings, own=next(each for each in standings if each.seat == seat))
