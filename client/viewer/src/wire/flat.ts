// Helpers for the generated FlatBuffers accessors.
import type * as fb from "./fb";
import { Vector3 } from "three";

export function listOf<Element>(length: number, at: (index: number) => Element | null): Element[] {
  return Array.from({ length }, (_, index) => at(index)!);
}

export function vectorOf(flat: fb.Vec3 | null): Vector3 {
  return new Vector3(flat?.x(), flat?.y(), flat?.z());
}
