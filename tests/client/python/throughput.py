"""The vector environment's steps a second, against `driftlock bench`'s racer-ticks in the same run."""

import argparse
import json
import statistics
import subprocess
import time

import numpy as np

from driftlock import Senses, VectorEnv
from support import BUILD

RACES, STEPS, ROUNDS = 256, 3000, 7


def recorded_actions(track):
    """Each race is driven at its own pace, with its own wobble, so that they spread round the track."""
    env, random = VectorEnv(RACES, track=track), np.random.default_rng(1)
    actions = np.empty((STEPS, RACES, 2), np.float32)
    actions[..., 1] = random.uniform(0.5, 1, RACES)
    second_waypoint_right = Senses().slices["path"].start + 7
    for action in actions:
        action[:, 0] = np.clip(env.observations[:, second_waypoint_right] / 3 + random.normal(0, 0.2, RACES), -1, 1)
        env.step(action)
    return actions


def steps_per_cpu_s(env, actions):
    env.reset(0)
    start = time.thread_time()
    for action in actions:
        env.step(action)
    return RACES * STEPS / (time.thread_time() - start)


def ticks_per_cpu_s(track):
    bench = [BUILD / "bin/driftlock", "bench", "--track", track, "--racers", "1", "--threads", "1", "--seconds", "1"]
    return 1e9 / json.loads(subprocess.check_output([*bench, "--json"]))["ns_per_racer_tick"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--track", default="meadow")
    track = parser.parse_args().track
    actions = recorded_actions(track)
    for rays in (0, 9):
        env = VectorEnv(RACES, track=track, senses=Senses(rays=rays))
        rounds = [(steps_per_cpu_s(env, actions), ticks_per_cpu_s(track)) for _ in range(ROUNDS)]
        steps, ticks = (statistics.median(column) / 1e6 for column in zip(*rounds, strict=True))
        print(f"{rays} rays: {steps:.2f} M steps, {ticks:.2f} M racer-ticks a CPU second; ratio {steps / ticks:.2f}")
