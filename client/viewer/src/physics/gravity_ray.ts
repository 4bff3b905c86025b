// Each tick's gravity ray, cast again from the snapshots. docs/physics.md, "The gravity ray", has the numbers.
import { Vector3 } from "three";
import type { Ground, Hit } from "../race/ground";
import { feelsGravityRay, type Surface } from "../wire/kinds";
import type { RacerView, View } from "../wire/snapshot";

export const SAMPLED_TICKS = 120;
export const RAY_LENGTH = 5;
export const LONG_RAY_LENGTH = 40;
export const GROUNDED_HEIGHT = 1.2;
export const NEAR_GROUND_HEIGHT = 1.7;
export const HULL_RADIUS = 0.75;
export const HULL_HEIGHT = 1.05; // of its centre

export type Footing = "grounded" | "near_ground" | "hit" | "jump" | "miss";

export const FOOTING_COLOURS: Record<Footing, string> = {
  grounded: "#3ddc84",
  near_ground: "#ffc233",
  hit: "#4cc2ff",
  jump: "#c792ff",
  miss: "#ff5c6c",
};

export interface GravityRay {
  origin: Vector3;
  direction: Vector3;
  length: number;
  hit?: Hit;
  footing: Footing;
}

export interface Sample {
  tick: number;
  racer: RacerView;
  ray?: GravityRay; // none in a motion that casts none
}

// `grounded` is the server's word. The rest follows from the distance.
function footingOf(racer: RacerView, jumping: boolean, hit?: Hit): Footing {
  if (racer.grounded) return "grounded";
  if (!hit) return "miss";
  if (jumping) return "jump";
  return hit.distance < NEAR_GROUND_HEIGHT ? "near_ground" : "hit";
}

// A tick casts its ray before it moves the racer, so from the pose that the tick before left.
export function samplesOf(views: View[], seat: number, ground: Ground): Sample[] {
  let groundType: Surface = "road";
  return views.map(({ tick, raceTick, racers }, index) => {
    const racer = racers[seat];
    if (!feelsGravityRay(racer.motion)) return { tick, racer };
    const before = views[index - 1]?.tick === tick - 1 ? views[index - 1].racers[seat] : racer;
    const jumping = before.jumpFrames > 0 || (racer.jumpFrames > 0 && !racer.events.includes("jump_pad"));
    const origin = new Vector3(0, 1, 0.7).applyQuaternion(before.facing).add(before.position);
    const direction = new Vector3(0, -1, 0).applyQuaternion(before.facing);
    const length = jumping || groundType === "no_jump" ? LONG_RAY_LENGTH : RAY_LENGTH;
    const hit = ground.cast(origin, direction, length, raceTick - 1);
    groundType = hit?.surface ?? groundType;
    return { tick, racer, ray: { origin, direction, length, hit, footing: footingOf(racer, jumping, hit) } };
  });
}
