// The path or a shortcut as evenly spaced nodes on the ground, much as shared/track/path.cpp makes it.
import { Matrix4, Quaternion, Vector3 } from "three";
import { isDrivable } from "../wire/kinds";
import type { PathPoint } from "../wire/track_data";
import type { Ground } from "./ground";

export interface Node {
  line: Line;
  along: number;
  at: Vector3;
  forward: Vector3;
  up: Vector3;
  left: Vector3;
  width: number;
  hasGround: boolean;
}

export const UP: Readonly<Vector3> = new Vector3(0, 1, 0);

const SPACING = 2;
const MOST_FLOAT = 3; // of a drawn path over or under its road

export function turnOf({ left, up, forward }: Node): Quaternion {
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(left, up, forward));
}

function resampled(points: PathPoint[], spacing: number, count: number): PathPoint[] {
  let [segment, start] = [0, 0];
  const span = (): number => points[segment].at.distanceTo(points[segment + 1].at);
  return Array.from({ length: count }, (_, index) => {
    for (; segment + 2 < points.length && start + span() <= index * spacing; segment++) start += span();
    const [from, to] = [points[segment], points[segment + 1]];
    const share = Math.min((index * spacing - start) / (span() || 1), 1);
    return {
      at: from.at.clone().lerp(to.at, share),
      up: from.up.clone().lerp(to.up, share),
      width: from.width + (to.width - from.width) * share,
    };
  });
}

export class Line {
  readonly length: number = 0;
  readonly nodes: Node[] = [];

  constructor(
    points: PathPoint[],
    readonly closed: boolean,
    ground: Ground,
  ) {
    if (points.length === 0) return;
    const corners = closed ? [...points, points[0]] : points;
    for (let i = 1; i < corners.length; i++) this.length += corners[i].at.distanceTo(corners[i - 1].at);
    const segments = Math.max(Math.round(this.length / SPACING), 1);
    const samples = resampled(corners, this.length / segments, closed ? segments : segments + 1);
    const sampleAt = (index: number): Vector3 => samples[this.wrapped(index, samples.length)].at;

    samples.forEach(({ at, up, width }, index) => {
      const forward = sampleAt(index + 1)
        .clone()
        .sub(sampleAt(index - 1))
        .normalize();
      const node = { line: this, along: (index * this.length) / segments, at: at.clone(), forward, width };
      this.nodes.push(this.dropped(node, up, ground));
    });
  }

  node(index: number): Node {
    return this.nodes[this.wrapped(index, this.nodes.length)];
  }

  nearest(point: Vector3): Node {
    return this.nodes.reduce((best, node) => (node.at.distanceTo(point) < best.at.distanceTo(point) ? node : best));
  }

  private wrapped(index: number, count: number): number {
    return this.closed ? ((index % count) + count) % count : Math.min(Math.max(index, 0), count - 1);
  }

  private dropped(node: Omit<Node, "up" | "left" | "hasGround">, givenUp: Vector3, ground: Ground): Node {
    const lastUp = this.nodes.at(-1)?.up ?? UP;
    const up = (givenUp.lengthSq() > 0 ? givenUp : lastUp.y > 0.5 ? UP : lastUp).clone().normalize();
    const hit = [0.6, MOST_FLOAT]
      .map((rise) => ground.cast(node.at.clone().addScaledVector(up, rise), up.clone().negate(), rise + MOST_FLOAT))
      .find((found) => found && isDrivable(found.surface) && found.normal.dot(up) > 0.6);
    const left = (hit?.normal ?? up).clone().cross(node.forward).normalize();
    return { ...node, at: hit?.point ?? node.at, left, up: node.forward.clone().cross(left), hasGround: !!hit };
  }
}
