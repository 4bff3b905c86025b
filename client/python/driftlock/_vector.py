"""Races in this process, stepped together."""

import ctypes
import os
import secrets
import time
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._action import action_array
from ._native import check, integer, lib, text
from ._observation import DEFAULT_SENSES, Observation, Senses, event_names, native_driver
from ._result import Result, parse_result

FilePath = str | os.PathLike[str]


class VectorEnv:
    """`num_envs` races, each with one learner and `bots` built-in rivals. It needs only NumPy.

    The library writes straight into this object's arrays, so each call overwrites what the last one returned. The
    reward is the metres gained along the path. An episode terminates when the learner finishes or is a DNF, and is
    truncated `time_limit` seconds after the start. The step after that ignores its action and begins the next one.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        track: FilePath = "meadow",
        rules: FilePath | None = None,
        laps: int | None = None,
        bots: int = 0,
        skill: str = "best",
        senses: Senses = DEFAULT_SENSES,
        frame_skip: int = 1,
        countdown: bool = False,
        character: str | None = None,
        action_delay: int = 0,
        time_limit: float | None = None,
        threads: int = 1,
        record: FilePath | None = None,
    ) -> None:
        if time_limit is not None and not time_limit > 0:
            raise ValueError(f"time_limit must be above 0 or None, not {time_limit}")
        options = _native.EnvOptions(
            track=text(track, "track"),
            rules=text(rules, "rules"),
            skill=text(skill, "skill"),
            races=integer(num_envs, "num_envs"),
            threads=integer(threads, "threads"),
            laps=0 if laps is None else integer(laps, "laps", range(1, 1000)),
            bots=integer(bots, "bots"),
            action_delay=integer(action_delay, "action_delay"),
            time_limit_s=time_limit or 0,
            driver=native_driver(senses, frame_skip, countdown, character),
        )
        self._handle = _native.Handle(lib.driftlock_env_open, options, lib.driftlock_env_close)
        self._races = range(num_envs)
        self._senses = senses
        self._action_delay = action_delay
        self._record = None if record is None else Path(record)
        if self._record:
            self._record.mkdir(parents=True, exist_ok=True)

        with self._handle as env:
            rows = np.zeros((num_envs, lib.driftlock_env_row_size(env)), np.float32)
        self._arrays = (rows, *(np.zeros(num_envs, kind) for kind in ("f4", "?", "?", "u4", "u4")))
        self._batch = ctypes.byref(_native.Batch(*(array.ctypes.data for array in self._arrays)))

        # Views, since nothing done to one can move the memory that the library writes to.
        self.observations: NDArray[np.float32] = self._arrays[0].view()
        self.rewards: NDArray[np.float32] = self._arrays[1].view()
        self.terminated: NDArray[np.bool_] = self._arrays[2].view()
        self.truncated: NDArray[np.bool_] = self._arrays[3].view()
        self.ticks: NDArray[np.uint32] = self._arrays[4].view()
        self.events: NDArray[np.uint32] = self._arrays[5].view()
        """For each race, a bit for each of `EVENTS` that befell the learner in the last step."""
        self.reset(0)

    @property
    def num_envs(self) -> int:
        return len(self._races)

    def reset(self, seed: int | None = None) -> NDArray[np.float32]:
        """Race n gets `seed + n`, and each later episode of it adds `num_envs`. None is a random seed."""
        seed = secrets.randbits(32) if seed is None else integer(seed, "seed", range(2**64))
        with self._handle as env:
            check(lib.driftlock_env_reset(env, seed, self._batch))
        return self.observations

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Takes an action for each race, and returns observations, rewards, terminated and truncated."""
        array = action_array(actions, self.num_envs)
        with self._handle as env:
            check(lib.driftlock_env_step(env, array.ctypes.data, array.shape[1], self._batch))
        if self._record:
            for race in np.flatnonzero(self.terminated | self.truncated).tolist():
                name = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-episode-{secrets.token_hex(6)}.dlr"
                self.result(race, replay=self._record / name)
        return self.observations, self.rewards, self.terminated, self.truncated

    def observation(self, race: int = 0) -> Observation:
        """A copy of one race's row, with names, as a bot on a server is given it."""
        race = self._race(race)
        with self._handle:
            events = event_names(int(self.events[race]))
            return Observation(
                self.observations[race].copy(), self._senses, int(self.ticks[race]), self._action_delay, events
            )

    def hash(self, race: int = 0) -> str:
        """Of the whole state, as a server would have it at this tick."""
        value = ctypes.c_uint64()
        with self._handle as env:
            check(lib.driftlock_env_hash(env, self._race(race), ctypes.byref(value)))
        return f"{value.value:016x}"

    def save(self, race: int = 0) -> bytes:
        """For `restore`, in any race of any environment with the same settings."""
        start, size = ctypes.c_void_p(), ctypes.c_size_t()
        with self._handle as env:
            check(lib.driftlock_env_save(env, self._race(race), ctypes.byref(start), ctypes.byref(size)))
            return ctypes.string_at(start, size.value)

    def restore(self, state: bytes, race: int = 0) -> NDArray[np.float32]:
        state = memoryview(state).tobytes()
        with self._handle as env:
            check(lib.driftlock_env_restore(env, self._race(race), state, len(state), self._batch))
        return self.observations

    def result(self, race: int = 0, *, replay: FilePath | None = None) -> Result:
        """The episode's standings so far or, once it has terminated, after the rivals have raced on to the end."""
        json = ctypes.c_char_p()
        with self._handle as env:
            check(lib.driftlock_env_result(env, self._race(race), text(replay, "replay"), ctypes.byref(json)))
            return parse_result(json.value)

    def render(self, race: int = 0, *, side: int = 512) -> NDArray[np.uint8]:
        """The race from above, as RGB of shape (side, side, 3)."""
        pixels = ctypes.c_void_p()
        side = integer(side, "side")
        with self._handle as env:
            check(lib.driftlock_env_render(env, self._race(race), side, ctypes.byref(pixels)))
            return np.frombuffer(ctypes.string_at(pixels, 3 * side * side), np.uint8).reshape(side, side, 3).copy()

    def close(self) -> None:
        self._handle.close()

    def __enter__(self) -> "VectorEnv":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _race(self, race: int) -> int:
        return integer(race, "race", self._races)
