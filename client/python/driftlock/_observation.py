"""What a bot is told: metres, seconds and radians, along the racer's own axes. An angle is positive to the right."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native

EVENTS = _native.names("event")
"""The name of each bit of an event mask."""

_MOTIONS, _SURFACES, _CARDS, _ITEMS = map(_native.names, ("motion", "surface", "card", "item"))
_OWN_FLOATS, _WAYPOINT_FLOATS, _RIVAL_FLOATS, _ITEM_FLOATS = 26, 7, 7, 4


@dataclass(frozen=True, kw_only=True)
class Senses:
    """How many of each part an observation holds, and how far they reach."""

    path: int = 8
    rays: int = 0
    rivals: int = 0
    items: int = 0
    path_spacing: float = 8.0
    ray_range: float = 50.0
    ray_spread: float = math.pi

    @cached_property
    def slices(self) -> dict[str, slice]:
        """Where "own", "path", "rays", "rivals" and "items" lie in a row."""
        sizes = {
            "own": _OWN_FLOATS,
            "path": self.path * _WAYPOINT_FLOATS,
            "rays": self.rays,
            "rivals": self.rivals * _RIVAL_FLOATS,
            "items": self.items * _ITEM_FLOATS,
        }
        end = 0
        return {part: slice(end, end := end + size) for part, size in sizes.items()}


DEFAULT_SENSES = Senses()


def native_driver(senses: Senses, frame_skip: int, countdown: bool, character: str | None) -> _native.Driver:
    counts = (_native.integer(getattr(senses, part), part) for part in ("path", "rays", "rivals", "items"))
    return _native.Driver(
        _native.Senses(*counts, senses.path_spacing, senses.ray_range, senses.ray_spread),
        _native.integer(frame_skip, "frame_skip"),
        bool(countdown),
        _native.text(character, "character"),
    )


def event_names(mask: int) -> frozenset[str]:
    return frozenset(name for bit, name in enumerate(EVENTS) if mask >> bit & 1) if mask else frozenset()


class Offset(NamedTuple):
    right: float
    up: float
    ahead: float


class OwnState(NamedTuple):
    velocity: Offset
    sky: Offset
    flight_pitch: float
    flight_roll: float
    grounded: bool
    drifting: bool
    motion: str
    surface: str
    dash_power: float
    countdown: float
    lap_share: float
    laps_left: int
    place: int
    spell_meter: float
    partner_meter: float
    last_word_meter: float
    card: str
    swapped: bool
    wings: float
    ufo: float
    rain: float
    red_eyes: float


class Waypoint(NamedTuple):
    at: Offset
    heading: float
    curvature: float
    width: float
    to_gap: float


class NearRival(NamedTuple):
    place: int
    at: Offset
    velocity: Offset


class NearItem(NamedTuple):
    kind: str
    at: Offset


@dataclass(frozen=True, eq=False)
class Observation:
    """A row of floats, with names. It also acts as that row, so a policy for an environment takes it as it is."""

    row: NDArray[np.float32]
    senses: Senses
    tick: int
    lag_ticks: int
    """The answer is the input for `tick + 1 + lag_ticks`."""
    events: frozenset[str]
    """Since the last observation that the bot was given."""

    @cached_property
    def own(self) -> OwnState:
        v = self.row[:_OWN_FLOATS].tolist()
        footing = bool(v[8]), bool(v[9]), _MOTIONS[int(v[10])], _SURFACES[int(v[11])]
        race = *v[12:15], int(v[15]), int(v[16])
        powers = *v[17:20], _CARDS[int(v[20])], bool(v[21]), *v[22:]
        return OwnState._make((Offset(*v[:3]), Offset(*v[3:6]), *v[6:8], *footing, *race, *powers))

    @cached_property
    def path(self) -> tuple[Waypoint, ...]:
        return tuple(Waypoint(Offset(*v[:3]), *v[3:]) for v in self._parts("path", _WAYPOINT_FLOATS))

    @cached_property
    def rays(self) -> tuple[float, ...]:
        return tuple(self.row[self.senses.slices["rays"]].tolist())

    @cached_property
    def rivals(self) -> tuple[NearRival, ...]:
        """Nearest first, without the row's empty places."""
        parts = self._parts("rivals", _RIVAL_FLOATS)
        return tuple(NearRival(int(v[0]), Offset(*v[1:4]), Offset(*v[4:])) for v in parts if v[0])

    @cached_property
    def items(self) -> tuple[NearItem, ...]:
        """Nearest first, without the row's empty places."""
        return tuple(NearItem(_ITEMS[int(v[0])], Offset(*v[1:])) for v in self._parts("items", _ITEM_FLOATS) if v[0])

    def _parts(self, name: str, floats: int) -> list[list[float]]:
        parts: list[list[float]] = self.row[self.senses.slices[name]].reshape(-1, floats).tolist()
        return parts

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.row.astype(dtype or np.float32, copy=bool(copy))

    def __getitem__(self, index: Any) -> Any:
        return self.row[index]

    def __len__(self) -> int:
        return len(self.row)
