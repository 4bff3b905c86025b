// When to send each tick's input: as late as still arrives in time. docs/protocol.md, "The clock", has the method.
import { TICK_MS } from "../wire/kinds";

export interface Timing {
  worstTick: number;
  earlyMs: number;
  slipMs: number;
}

const MARGIN_MS = 4;
const FIRST_CAUTION_MS = 20;
const REPORTS = 16;
const MAX_JITTER_MS = 30; // to cover a worse spike would cost more lag than the odd late input does
const MAX_LEAD_TICKS = 25;
const REMEMBERED_TICKS = 256;

export class InputClock {
  nextTick: number;
  private sealedTick: number;
  private origin: number;
  private latestOrigins: number[] = [];
  private readonly plannedOrigins: number[] = [];

  // A turbo room has no clock of its own and seals as soon as it can, so there the page sets a human pace.
  constructor(
    now: number,
    sync: { tick: number; nextSealMs: number },
    private readonly room: { turbo: boolean; snapshotInterval: number },
  ) {
    this.sealedTick = sync.tick;
    this.nextTick = sync.tick + 1;
    this.origin = now + (room.turbo ? 0 : sync.nextSealMs - FIRST_CAUTION_MS) - this.nextTick * TICK_MS;
  }

  noteSealed(tick: number): void {
    this.sealedTick = tick;
  }

  steer({ worstTick, earlyMs, slipMs }: Timing): void {
    const planned = this.plannedOrigins[worstTick % REMEMBERED_TICKS] as number | undefined;
    if (this.room.turbo || planned === undefined) return;
    this.latestOrigins = [...this.latestOrigins.slice(1 - REPORTS), planned + earlyMs - slipMs];
    const sorted = [...this.latestOrigins].sort((a, b) => a - b);
    this.origin = Math.max(sorted[0], sorted[sorted.length >> 1] - MAX_JITTER_MS) + slipMs - MARGIN_MS;
  }

  tickAt(now: number): number {
    return (now - this.origin) / TICK_MS;
  }

  msUntilDue(now: number): number {
    return this.nextTick > this.horizon ? TICK_MS : (this.nextTick - this.tickAt(now)) * TICK_MS;
  }

  // The ticks to send now. A page that the frames have overtaken sends at once, whatever its clock says.
  takeDue(now: number): { firstTick: number; count: number } {
    if (this.room.turbo) this.origin = Math.max(this.origin, now - (this.nextTick + 1) * TICK_MS);
    const firstTick = Math.max(this.nextTick, this.sealedTick + 1);
    const atLeast = this.room.turbo ? 0 : this.sealedTick + 1;
    const lastTick = Math.min(Math.max(Math.floor(this.tickAt(now)), atLeast), this.horizon);
    for (let tick = firstTick; tick <= lastTick; tick++) {
      this.plannedOrigins[tick % REMEMBERED_TICKS] = Math.min(this.origin, now - tick * TICK_MS);
      this.nextTick = tick + 1;
    }
    return { firstTick, count: Math.max(lastTick + 1 - firstTick, 0) };
  }

  private get horizon(): number {
    return this.sealedTick + this.room.snapshotInterval + (this.room.turbo ? 1 : MAX_LEAD_TICKS);
  }
}
