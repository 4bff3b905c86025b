// One or two sentences on what happens next in a room, for whoever is not driving.
import type { Lobby, Room } from "../core/types";
import { listed, ordinal, roughTime } from "../ui/words";

export interface Standpoint {
  room: Room;
  lobby: Lobby;
  ageMs: number; // of the lobby's times
  wantsSeat: boolean;
}

function countdown({ lobby, ageMs }: Standpoint): string | undefined {
  if (lobby.startsInMs === undefined) return undefined;
  const seconds = Math.ceil((lobby.startsInMs - ageMs) / 1000);
  return seconds > 0 ? `in ${seconds} s` : "once everybody has loaded it";
}

function awaited({ room, lobby }: Standpoint): string {
  const others = lobby.awaitedSeats.filter((seat) => seat !== room.ownSeat).map((seat) => room.seats[seat]?.name ?? "");
  return listed(others.length < lobby.awaitedSeats.length ? ["you", ...others] : others);
}

function ofTheRoom(standpoint: Standpoint): string {
  const { lobby, wantsSeat } = standpoint;
  const [when, who] = [countdown(standpoint), awaited(standpoint)];
  if (lobby.stage === "resuming") {
    const goesOn = when?.startsWith("in") ? when : "in a moment";
    return `The server has restarted. ${who ? `It is waiting for ${who}. ` : ""}The race goes on ${goesOn}${who ? " at the latest" : ""}.`;
  }
  if (lobby.stage === "race") return wantsSeat ? `${lobby.nextTrack} is next, after this race.` : "";
  if (when?.startsWith("in") && who && lobby.stage === "lobby")
    return `Waiting for ${who} to be ready. ${lobby.nextTrack} starts ${when} at the latest.`;
  if (when) return `${lobby.nextTrack} starts ${when}.`;
  if (lobby.stage === "result") return `${lobby.nextTrack} is next.`;
  if (who) return `${lobby.nextTrack} is next. Waiting for ${who} to be ready.`;
  return `${lobby.nextTrack} is next. Waiting for racers.`;
}

function ofOneself({ room, lobby, ageMs, wantsSeat }: Standpoint): string {
  if (!wantsSeat) return lobby.stage === "lobby" ? "Press Drive to be in it." : "";
  if (lobby.youSitOut) return "You were idle, so you are sitting out.";
  if (lobby.yourPlace === 0) return lobby.stage === "lobby" && room.ownSeat !== undefined ? "You have a seat." : "";
  const passedMs = lobby.stage === "race" || lobby.startsInMs !== undefined ? ageMs : 0; // a lobby may wait for ever
  const wait = lobby.yourWaitMs === undefined ? "" : `, with about ${roughTime(lobby.yourWaitMs - passedMs)} to wait`;
  return `You are ${ordinal(lobby.yourPlace)} in line${wait}.`;
}

export function whatNext(standpoint: Standpoint): string {
  const parts = [ofOneself(standpoint), ofTheRoom(standpoint)];
  return (standpoint.wantsSeat ? parts : parts.reverse()).filter(Boolean).join(" ");
}
