"""`driftlock.VectorEnv` for Gymnasium. Importing this registers "Driftlock-v0" for `make` and `make_vec`."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._action import ACTION_SIZES
from ._native import integer
from ._observation import event_names
from ._vector import VectorEnv

__all__ = ["RaceEnv", "RaceVectorEnv"]

_ID = "Driftlock-v0"
_METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 50}

# A track's coordinates are within 10 km.
_LARGEST_OBSERVATION = 1e5

_Floats = NDArray[np.float32]
_Info = dict[str, Any]


def _spaces(races: VectorEnv, action_size: int) -> tuple[Box, Box]:
    return (
        Box(-_LARGEST_OBSERVATION, _LARGEST_OBSERVATION, races.observations.shape[1:], np.float32),
        Box(-1, 1, (integer(action_size, "action_size", ACTION_SIZES),), np.float32),
    )


def _metadata(render_mode: str | None, settings: dict[str, Any]) -> dict[str, Any]:
    if render_mode not in (None, "rgb_array"):
        raise ValueError(f'render_mode must be "rgb_array" or None, not {render_mode!r}')
    return _METADATA | {"render_fps": _METADATA["render_fps"] / settings.get("frame_skip", 1)}


def _shaped(action: ArrayLike, space: gymnasium.Space[Any]) -> NDArray[Any]:
    array = np.asarray(action)
    if array.shape != space.shape:
        raise ValueError(f"the action must have shape {space.shape}, not {array.shape}")
    return array


def _race_seed(seed: int | None, generator: np.random.Generator) -> int:
    return int(generator.integers(2**32)) if seed is None else seed


class RaceEnv(gymnasium.Env[_Floats, _Floats]):
    """One race. An action is the first `action_size` fields of an `Input`, and `settings` go to `VectorEnv`."""

    metadata = _METADATA

    def __init__(self, *, action_size: int = 4, render_mode: str | None = None, **settings: Any) -> None:
        self.races = VectorEnv(1, **settings)
        """Has `save`, `restore`, `result`, `hash` and the named `observation`."""
        self.observation_space, self.action_space = _spaces(self.races, action_size)
        self.metadata = _metadata(render_mode, settings)
        self.render_mode = render_mode
        self.spec = replace(
            gymnasium.spec(_ID), kwargs={"action_size": action_size, "render_mode": render_mode, **settings}
        )

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Floats, _Info]:
        """`seed` is the race's, as a server's --seed is. The option "state" starts from a saved one instead."""
        super().reset(seed=seed)
        if unknown := set(options or ()) - {"state"}:
            raise ValueError(f'the only option is "state", not {unknown.pop()!r}')
        rows = self.races.restore(options["state"]) if options else self.races.reset(_race_seed(seed, self.np_random))
        return rows[0].copy(), self._info()

    def step(self, action: ArrayLike) -> tuple[_Floats, float, bool, bool, _Info]:
        rows, rewards, terminated, truncated = self.races.step(_shaped(action, self.action_space)[np.newaxis])
        return rows[0].copy(), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), self._info()

    def render(self) -> Any:
        return self.races.render() if self.render_mode else None

    def close(self) -> None:
        self.races.close()

    def _info(self) -> _Info:
        events = event_names(int(self.races.events[0]))
        return {"tick": int(self.races.ticks[0]), "hash": self.races.hash(), "events": events}


class RaceVectorEnv(gymnasium.vector.VectorEnv[_Floats, _Floats, NDArray[Any]]):
    """Many races in one call. With `copy=False` it returns the arrays that the next call overwrites."""

    metadata = _METADATA | {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        action_size: int = 4,
        render_mode: str | None = None,
        copy: bool = True,
        **settings: Any,
    ) -> None:
        self.races = VectorEnv(num_envs, **settings)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = _spaces(self.races, action_size)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.metadata = self.metadata | _metadata(render_mode, settings)
        self.render_mode = render_mode
        self._copy = copy

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Floats, _Info]:
        super().reset(seed=seed)
        if options:
            raise ValueError(f"there are no options, so not {next(iter(options))!r}")
        return self._lend(self.races.reset(_race_seed(seed, self.np_random))), {}

    def step(self, actions: ArrayLike) -> tuple[_Floats, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        rows, rewards, terminated, truncated = self.races.step(_shaped(actions, self.action_space))
        return self._lend(rows), self._lend(rewards), self._lend(terminated), self._lend(truncated), {}

    def render(self) -> Any:
        return tuple(map(self.races.render, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "races"):  # Gymnasium closes one whose settings were refused, too
            self.races.close()

    def _lend(self, array: NDArray[Any]) -> NDArray[Any]:
        return array.copy() if self._copy else array


gymnasium.register(_ID, entry_point=f"{__name__}:RaceEnv", vector_entry_point=f"{__name__}:RaceVectorEnv")
