// Which tick of a live race to draw: a little behind the newest, by just enough that the picture does not run dry.
import { MathUtils } from "three";
import { TICK_MS } from "../wire/kinds";

const LEAST_SLACK_TICKS = 0.4;
const MOST_SLACK_TICKS = 8;
const SNAP_TICKS = 25;
const SETTLING_MS = 250;
const FORGETTING_MS = 8000;

export class Playout {
  private tick = 0;
  private newestTick = 0;
  private newestAt = 0;
  private slackTicks = 1;

  noteArrival(now: number, tick: number): void {
    this.newestTick = tick;
    this.newestAt = now;
  }

  advance(now: number, elapsedMs: number, snapshotInterval: number): number {
    const sinceNewest = (now - this.newestAt) / TICK_MS;
    const target = this.newestTick + sinceNewest - snapshotInterval - this.slackTicks;
    const wasDry = this.tick === this.newestTick;
    this.tick += elapsedMs / TICK_MS;
    if (Math.abs(target - this.tick) > SNAP_TICKS) this.tick = target;
    this.tick = MathUtils.damp(this.tick, target, 1 / SETTLING_MS, elapsedMs);

    this.slackTicks = MathUtils.damp(this.slackTicks, LEAST_SLACK_TICKS, 1 / FORGETTING_MS, elapsedMs);
    if (this.tick > this.newestTick && !wasDry) this.slackTicks = Math.min(this.slackTicks + 0.5, MOST_SLACK_TICKS);
    this.tick = Math.min(this.tick, this.newestTick);
    return this.tick;
  }
}
