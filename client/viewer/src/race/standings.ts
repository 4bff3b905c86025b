// The order of the race and the gaps to its leader.
import { TICKS_PER_SECOND } from "../wire/kinds";
import type { View } from "../wire/snapshot";
import type { Moment } from "./history";
import type { Race } from "./race";
import type { Track } from "./track";

export interface Gap {
  seconds: number; // since the leader was where this racer is
  laps: number; // whole ones
  estimated: boolean; // the leader passed there before the history begins
}

export interface Standing {
  seat: number;
  gap?: Gap; // none for the leader, before the start, and for a racer that is out
}

const FASTEST = 150; // m/s

// Metres from the start line. A racer on the grid has done no lap and is near the end of one, too soon to be true.
function progress(race: Race, track: Track, view: View, seat: number): number {
  const { route, along, lapsDone, status } = view.racers[seat];
  const lap = track.path.length;
  if (status === "finished") return race.laps * lap;
  const metres = lapsDone * lap + track.alongPath(route, along);
  return lapsDone === 0 && metres > lap / 2 && metres > FASTEST * race.secondsAt(view) ? metres - lap : metres;
}

// The race time at which a racer first got this far, if the history up to `moment` holds it.
function secondsToReach(race: Race, track: Track, moment: Moment, seat: number, metres: number): number | undefined {
  const { views } = race.history;
  const index = race.history.lastIndexWhere((view) => progress(race, track, view, seat) < metres, moment.index + 1);
  if (index < 0) return undefined;
  const [before, after] = [views[index], views[Math.min(index + 1, moment.index)]];
  const [from, to] = [before, after].map((view) => progress(race, track, view, seat));
  const share = to > from ? (metres - from) / (to - from) : 0;
  return race.secondsAt(before) + (share * (after.raceTick - before.raceTick)) / TICKS_PER_SECOND;
}

function finishGap(race: Race, track: Track, moment: Moment, leader: number, seat: number): Gap | undefined {
  const [first, own] = [leader, seat].map(
    (finisher) =>
      race.result?.find((finish) => finish.seat === finisher)?.seconds ??
      secondsToReach(race, track, moment, finisher, race.laps * track.path.length),
  );
  return first === undefined || own === undefined ? undefined : { seconds: own - first, laps: 0, estimated: false };
}

function gapOf(race: Race, track: Track, moment: Moment, leader: number, seat: number): Gap | undefined {
  const view = race.history.views[moment.index];
  const now = race.secondsAt(view);
  const { status } = view.racers[seat];
  if (seat === leader || now <= 0 || status === "dnf" || track.path.length === 0) return undefined;
  if (status === "finished") return finishGap(race, track, moment, leader, seat);

  const lap = track.path.length;
  const ahead = progress(race, track, view, leader);
  let own = progress(race, track, view, seat);
  if (own > ahead + lap / 2) own -= lap; // it has still not crossed the start line
  const laps = Math.max(Math.floor((ahead - own) / lap), 0);
  const passed = secondsToReach(race, track, moment, leader, own);
  if (passed !== undefined) return { seconds: now - Math.max(passed, 0), laps, estimated: false };
  return ahead > 0 && own > 0 ? { seconds: Math.max(now * (1 - own / ahead), 0), laps, estimated: true } : undefined;
}

export function seatsInOrder(view: View): number[] {
  return [...view.racers.keys()].sort((a, b) => view.racers[a].place - view.racers[b].place);
}

export function standingsAt(race: Race, track: Track, moment: Moment): Standing[] {
  const order = seatsInOrder(moment);
  return order.map((seat) => ({ seat, gap: gapOf(race, track, moment, order[0], seat) }));
}
