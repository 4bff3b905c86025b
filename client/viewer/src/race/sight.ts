import type { Moment } from "./history";
import type { Race } from "./race";
import type { Track } from "./track";

// What one frame shows.
export interface Sight {
  race: Race;
  track: Track;
  moment: Moment;
  seat: number; // the one that is followed
}
