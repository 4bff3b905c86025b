"""Learns to drive from random weights, by the cross-entropy method, and races what it has learnt on a server."""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

import driftlock

Floats = NDArray[np.floating]

SENSES = driftlock.Senses()
FRAME_SKIP = 2
POPULATION = 256
ELITE = 24
INPUTS = 3 + 2 * SENSES.path
SECONDS_A_LAP = 120


def act(weights: Floats, observations: ArrayLike) -> Floats:
    """Steer and throttle, for one policy and one row or for many of each."""
    rows = np.asarray(observations)
    path = rows[..., SENSES.slices["path"]]
    right, heading, side_speed, speed = path[..., 0::7], path[..., 3::7], rows[..., 0:1], rows[..., 2:3]
    inputs = np.concatenate([right / 20, heading, side_speed / 10, speed / 30, np.ones_like(speed)], axis=-1)
    # A bend to the left is the mirror of one to the right: the other way on the stick, and the same on the throttle.
    steer = (weights[..., 0, :-2] * inputs[..., :-2]).sum(axis=-1)
    throttle = (weights[..., 1, :] * np.abs(inputs)).sum(axis=-1)
    return np.tanh(np.stack([steer, throttle], axis=-1))


def try_out(env: driftlock.VectorEnv, policies: Floats, seed: int) -> tuple[Floats, NDArray[np.bool_], Floats]:
    """Each policy drives one episode. Returns its metres, whether it finished, and its seconds."""
    observations = env.reset(seed)
    metres, seconds = np.zeros(POPULATION), np.zeros(POPULATION)
    going, finished = np.ones(POPULATION, bool), np.zeros(POPULATION, bool)
    while going.any() and finished.sum() < POPULATION / 2:  # the slower half is of no interest
        observations, rewards, terminated, truncated = env.step(act(policies, observations))
        metres += rewards * going
        seconds += FRAME_SKIP / 50 * going
        finished |= terminated & going
        going &= ~(terminated | truncated)
    return metres, finished, seconds


def train(options: argparse.Namespace) -> bool:
    random = np.random.default_rng(options.seed)
    mean: Floats = np.zeros((2, INPUTS))
    spread: Floats = np.ones_like(mean)
    lapped = False
    print("generation,cpu_s,mean_metres,finishers,best_lap_s")
    with driftlock.VectorEnv(
        POPULATION,
        track=options.track,
        laps=1,
        senses=SENSES,
        frame_skip=FRAME_SKIP,
        action_delay=options.delay,
        time_limit=SECONDS_A_LAP,
        threads=options.threads,
    ) as env:
        for generation in range(options.generations):
            policies = (mean + spread * random.normal(size=(POPULATION, *mean.shape))).astype(np.float32)
            metres, finished, seconds = try_out(env, policies, generation * POPULATION)
            elite = policies[np.argsort(metres / seconds)[-ELITE:]]
            mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
            np.save(options.policy, elite[-1])
            lapped = bool(finished.any())
            best = f"{seconds[finished].min():.2f}" if lapped else ""
            print(f"{generation},{time.process_time():.1f},{metres.mean():.0f},{finished.sum()},{best}", flush=True)
    return lapped


def race(options: argparse.Namespace) -> bool:
    weights = np.load(options.policy)
    result = driftlock.race(
        options.race, lambda seen: act(weights, seen), name="learner", senses=SENSES, frame_skip=FRAME_SKIP
    )
    print(result.own)
    return result.finished


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policy", type=lambda name: Path(name).with_suffix(".npy"), default="policy.npy")
    parser.add_argument("--race", metavar="HOST:PORT", help="race the policy there, instead of training it")
    parser.add_argument("--track", default="meadow")
    parser.add_argument("--delay", type=int, default=8, help="ticks of lag to learn to live with")
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    sys.exit(0 if (race if arguments.race else train)(arguments) else 1)
