// The simulation's vocabulary, in the order that numbers it on the wire: shared/sim/{kinds,events,frame}.hpp and
// shared/track/{item,surface}.hpp.

export const TICK_MS = 20;
export const TICKS_PER_SECOND = 50;
export const FULL_STICK = 64;
export const FULL_METER = 2000;

export const PHASES = ["countdown", "racing", "finished"] as const;
export const STATUSES = ["racing", "finished", "dnf"] as const;
export const CHARACTERS = ["nue", "suwako", "udonge", "orin"] as const;
export const CARDS = ["none", "cradle", "fan", "reverie"] as const;
export const EFFECTS = ["ufo", "rain", "red_eyes"] as const;
export const EYES = ["open", "half", "closed", "left", "right"] as const;
export const CAMERA_HINTS = ["default", "behind"] as const;
export const ANIMATIONS = ["none", "fly_from_cannon", "forward_spin", "wing_fly", "dive"] as const;
export const BUTTONS = ["drift", "spell", "last_word", "swap", "pound", "respawn"] as const;
export const ITEM_KINDS = ["ring", "red_ring", "wings", "cannon", "jump_pad", "wind", "mover", "prop"] as const;

export const MOTIONS = [
  "ground",
  "skydrift_air",
  "heading_air",
  "flying",
  "freefall",
  "cannon",
  "hop",
  "flying_triple_jump",
  "jump_land",
  "dive",
  "dive_slide",
  "water_plunge",
  "squished",
  "vertical_wind",
  "ground_pound",
  "backward_air_knockback",
  "lava_boost",
] as const;

export const EVENTS = [
  "cradle",
  "fan",
  "reverie",
  "orin",
  "ufo",
  "rain",
  "red_eyes",
  "lap",
  "finish",
  "dnf",
  "respawn",
  "ring",
  "red_ring",
  "boost",
  "start_dash",
  "swap",
  "card",
  "wings",
  "jump_pad",
  "elevator_reset",
  "ground_ring",
  "ring_bounce",
  "graze",
  "wall",
  "wall_recoil",
  "bump",
  "knocked",
] as const;

export const SURFACES = [
  "road",
  "offroad",
  "boost",
  "no_jump",
  "disable_horizon",
  "wall",
  "lava",
  "water",
  "out",
  "ignore",
] as const;

export const BLINK_PROFILES = [
  "mario",
  "peach",
  "bowser",
  "penguin",
  "goomba",
  "pokey",
  "lakitu",
  "koopa",
  "koopa_the_quick",
  "bobomb",
  "bobomb_buddy",
  "yoshi",
  "mr_i",
  "eyerok",
] as const;

export type Phase = (typeof PHASES)[number];
export type Status = (typeof STATUSES)[number];
export type Character = (typeof CHARACTERS)[number];
export type Card = (typeof CARDS)[number];
export type Effect = (typeof EFFECTS)[number];
export type Eyes = (typeof EYES)[number];
export type CameraHint = (typeof CAMERA_HINTS)[number];
export type Animation = (typeof ANIMATIONS)[number];
export type Button = (typeof BUTTONS)[number];
export type ItemKind = (typeof ITEM_KINDS)[number];
export type Motion = (typeof MOTIONS)[number];
export type RaceEvent = (typeof EVENTS)[number];
export type Surface = (typeof SURFACES)[number];
export type BlinkProfile = (typeof BLINK_PROFILES)[number];

const NOTHING: readonly never[] = [];

export function namesIn<Name>(bits: number, names: readonly Name[]): readonly Name[] {
  return bits === 0 ? NOTHING : names.filter((_, bit) => (bits >>> bit) & 1);
}

export function isSolid(surface: Surface): boolean {
  return surface !== "water" && surface !== "ignore";
}

export function isDrivable(surface: Surface): boolean {
  return SURFACES.indexOf(surface) <= SURFACES.indexOf("disable_horizon");
}

export function feelsGravityRay(motion: Motion): boolean {
  return ["ground", "skydrift_air", "heading_air", "jump_land", "dive_slide"].includes(motion);
}
