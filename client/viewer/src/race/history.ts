// The recent views of a race, in order. Everything that is drawn is a function of these and a tick, so a replay looks
// the same however a moment was reached.
import { MathUtils } from "three";
import type { RacerView, View } from "../wire/snapshot";

// A view between two ticks. Whatever does not blend is that of the earlier.
export interface Moment extends View {
  index: number; // of the earlier, in the history
}

const MAX_LIVE_VIEWS = 1500;

function blend(from: RacerView, to: RacerView, share: number): RacerView {
  if (to.events.includes("respawn")) return { ...from };
  return {
    ...from,
    position: from.position.clone().lerp(to.position, share),
    facing: from.facing.clone().slerp(to.facing, share),
    velocity: from.velocity.clone().lerp(to.velocity, share),
    flight: {
      ...from.flight,
      pitch: MathUtils.lerp(from.flight.pitch, to.flight.pitch, share),
      roll: MathUtils.lerp(from.flight.roll, to.flight.roll, share),
    },
  };
}

export class History {
  views: View[] = [];

  get newest(): View | undefined {
    return this.views.at(-1);
  }

  // Returns whether the view is news.
  add(view: View): boolean {
    if (view.tick <= (this.newest?.tick ?? -1)) return false;
    if (this.views.push(view) > MAX_LIVE_VIEWS) this.views.shift();
    return true;
  }

  // The last of the first `count` views that `holds` is true of, or -1. It must be true up to a point, then false.
  lastIndexWhere(holds: (view: View) => boolean, count = this.views.length): number {
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.views[middle])) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  between(firstTick: number, lastTick: number): View[] {
    const first = this.lastIndexWhere((view) => view.tick < firstTick) + 1;
    return this.views.slice(first, this.lastIndexWhere((view) => view.tick <= lastTick) + 1);
  }

  at(tick: number): Moment | undefined {
    if (this.views.length === 0) return undefined;
    const { index, from, to, share } = this.around(tick);
    return {
      ...from,
      index,
      tick: MathUtils.lerp(from.tick, to.tick, share),
      raceTick: MathUtils.lerp(from.raceTick, to.raceTick, share),
      racers: from.racers.map((racer, seat) => blend(racer, to.racers[seat], share)),
    };
  }

  racerAt(tick: number, seat: number): RacerView | undefined {
    if (this.views.length === 0) return undefined;
    const { from, to, share } = this.around(tick);
    return blend(from.racers[seat], to.racers[seat], share);
  }

  private around(tick: number): { index: number; from: View; to: View; share: number } {
    const index = Math.max(
      this.lastIndexWhere((view) => view.tick <= tick),
      0,
    );
    const from = this.views[index];
    const to = this.views[index + 1] ?? from;
    return { index, from, to, share: MathUtils.clamp(MathUtils.inverseLerp(from.tick, to.tick, tick), 0, 1) };
  }
}
