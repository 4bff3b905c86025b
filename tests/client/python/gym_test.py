import importlib.util
import os
import sys
import unittest
import warnings

from support import TOOLS_PYTHON, Case, follow, need_tools

if not importlib.util.find_spec("gymnasium"):
    need_tools()
    if sys.executable != str(TOOLS_PYTHON):
        os.execv(TOOLS_PYTHON, [TOOLS_PYTHON, "-B", *sys.argv])

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import driftlock
from driftlock.gym import RaceEnv


class Gymnasium(Case):
    def setUp(self):
        super().setUp()
        warnings.simplefilter("error")

    def test_check_env_has_no_warning(self):
        senses = driftlock.Senses(rays=9, rivals=2, items=2)
        check_env(gymnasium.make("driftlock.gym:Driftlock-v0").unwrapped)
        check_env(RaceEnv(render_mode="rgb_array", senses=senses, bots=2, frame_skip=4, action_delay=3, action_size=9))

    def test_a_policy_has_the_same_race_on_a_server(self):
        def policy(row):
            return np.array([np.tanh(row[33] / 3), 0.7, 0, 0], np.float32)

        env = gymnasium.make("Driftlock-v0", track=self.oval)
        row, info = env.reset(seed=9)
        terminated = truncated = False
        while not (terminated or truncated):
            row, _, terminated, truncated, info = env.step(policy(row))
        self.assertIn("finish", info["events"])
        self.assertEqual(driftlock.race(self.host("--pace turbo --racers 1 --seed 9"), policy).hash, info["hash"])

    def test_reset_can_start_from_a_saved_state(self):
        env = RaceEnv(action_size=2)
        env.reset(seed=1)
        for _ in range(100):
            info = env.step(follow(env.races.observation()))[-1]
        state = env.races.save()
        self.assertNotEqual(env.reset()[1]["hash"], info["hash"])
        self.assertEqual(env.reset(options={"state": state})[1]["hash"], info["hash"])

    def test_the_vector_environment_works_under_gymnasiums_wrappers(self):
        inner = gymnasium.make_vec("Driftlock-v0", 5, time_limit=1, frame_skip=10, threads=2)
        env = gymnasium.wrappers.vector.RecordEpisodeStatistics(inner)
        first, _ = env.reset(seed=1)
        for _ in range(5):
            rows, _, _, truncated, info = env.step(np.tile(np.float32([0, 1, 0, 0]), (5, 1)))
        self.assertIn(rows, env.observation_space)
        self.assertTrue(truncated.all() and (info["episode"]["r"] > 5).all())
        np.testing.assert_array_equal(env.step(env.action_space.sample())[0], first)
        self.assertFalse(np.shares_memory(rows, first))

    def test_wrong_shapes_and_use_after_close_raise(self):
        env = RaceEnv()
        self.assertRaisesRegex(ValueError, r"shape \(4,\)", env.step, [0, 1])
        self.assertRaisesRegex(ValueError, "render_mode", RaceEnv, render_mode="human")
        env.close()
        self.assertRaisesRegex(driftlock.Error, "closed", env.step, [0, 1, 0, 0])


if __name__ == "__main__":
    unittest.main()
