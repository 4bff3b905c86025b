// Randomness that is a function of its arguments, so every viewer of a track sees the same scenery.
import { MathUtils } from "three";

const { lerp, smoothstep } = MathUtils;

// From 0 to 1, for two whole numbers.
export function hash(a: number, b: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x3c6ef372, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

function smooth(x: number, y: number, period: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = smoothstep(x - left, 0, 1);
  const row = (at: number): number =>
    lerp(hash(left % period, at % period), hash((left + 1) % period, at % period), across);
  return lerp(row(top), row(top + 1), smoothstep(y - top, 0, 1));
}

// From 0 to 1, with features about 1 apart. From the origin on, it repeats after `period`.
export function billows(x: number, y: number, period = 1 << 20): number {
  let sum = 0;
  for (let scale = 1; scale <= 8; scale *= 2) sum += smooth(x * scale, y * scale, period * scale) / scale;
  return sum / 1.875;
}
