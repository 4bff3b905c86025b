"""Bots and training for the Driftlock race server. The Gymnasium environments are in `driftlock.gym`."""

from ._action import Input
from ._client import BotError, race
from ._native import Error
from ._observation import EVENTS, NearItem, NearRival, Observation, Offset, OwnState, Senses, Waypoint
from ._result import Result, Standing
from ._vector import VectorEnv

__all__ = [
    "EVENTS",
    "BotError",
    "Error",
    "Input",
    "NearItem",
    "NearRival",
    "Observation",
    "Offset",
    "OwnState",
    "Result",
    "Senses",
    "Standing",
    "VectorEnv",
    "Waypoint",
    "race",
]
