"""Steers for a point on the path, and brakes for bends. Usage: simple_bot.py HOST:PORT"""

import math
import sys

import driftlock

SENSES = driftlock.Senses(path=12, path_spacing=4)
TURN_RATE = 1.4  # radians a second, at full stick
BRAKING = 15  # metres a second, each second
steering: list[float] = []


def drive(seen: driftlock.Observation) -> driftlock.Input:
    speed = max(seen.own.velocity.ahead, 5)
    lag = seen.lag_ticks / 50
    # The last few inputs are still on their way, so the racer will have turned further than it sees.
    turn = sum(steering[len(steering) - seen.lag_ticks :]) * TURN_RATE / 50
    aim = seen.path[min(round((5 + speed * (0.25 + lag)) / SENSES.path_spacing), SENSES.path - 1)].at
    right, ahead = aim.right - speed * lag * turn / 2, aim.ahead - speed * lag
    bearing = math.atan2(right, ahead) - turn
    steering.append(max(-1, min(1, 2 * speed * bearing / max(math.hypot(right, ahead), 2) / TURN_RATE)))

    safe_speed = min(
        math.sqrt((0.9 * TURN_RATE / max(abs(point.curvature), 0.01)) ** 2 + 2 * BRAKING * max(metres - speed * lag, 0))
        for metres, point in zip(range(0, 48, 4), seen.path, strict=True)
    )
    too_fast = speed > (safe_speed if abs(bearing) < 1 else 8)
    return driftlock.Input(steer=steering[-1], throttle=-0.5 if too_fast else 1)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    result = driftlock.race(sys.argv[1], drive, name="simple bot", senses=SENSES)
    print(result.own)
    sys.exit(0 if result.finished else 1)
