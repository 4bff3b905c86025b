// A track with what the page derives from it.
import { Box3, Vector3 } from "three";
import type { TrackData } from "../wire/track_data";
import { Ground } from "./ground";
import { Line, type Node } from "./line";

const CELL = 24;

function cellKey(x: number, z: number): number {
  return Math.floor(x / CELL) * 4096 + Math.floor(z / CELL);
}

export class Track {
  readonly ground: Ground;
  readonly lines: Line[]; // by route: the path, then the shortcuts
  readonly bounds = new Box3();
  readonly isBuilt: boolean; // a road made along the path, where a mesh track brings its own scenery
  private readonly forks: [leavesAt: number, joinsAt: number][];
  private readonly cells = new Map<number, Node[]>();

  constructor(readonly data: TrackData) {
    this.ground = new Ground(data);
    this.lines = [data.path, ...data.shortcuts].map((points, route) => new Line(points, route === 0, this.ground));
    this.forks = data.shortcuts.map((points) => [
      this.path.nearest(points[0].at).along,
      this.path.nearest(points.at(-1)!.at).along,
    ]);
    this.isBuilt = data.path.some((point) => point.up.lengthSq() > 0);

    this.bounds.setFromArray(data.vertices);
    for (const node of this.lines.flatMap((line) => line.nodes)) {
      this.bounds.expandByPoint(node.at);
      const key = cellKey(node.at.x, node.at.z);
      if (!this.cells.get(key)?.push(node)) this.cells.set(key, [node]);
    }
    if (this.bounds.isEmpty()) this.bounds.expandByPoint(new Vector3());
  }

  get path(): Line {
    return this.lines[0];
  }

  // A shortcut counts as the same share of the stretch that it cuts off.
  alongPath(route: number, along: number): number {
    if (route === 0) return along;
    const [leavesAt, joinsAt] = this.forks[route - 1];
    return leavesAt + ((joinsAt - leavesAt) * along) / this.lines[route].length;
  }

  // At least those within 24 m on the map.
  nodesNear(point: Vector3): Node[] {
    const steps = [-CELL, 0, CELL];
    return steps.flatMap((x) => steps.flatMap((z) => this.cells.get(cellKey(point.x + x, point.z + z)) ?? []));
  }

  nodeNear(point: Vector3, line?: Line): Node | undefined {
    let best: Node | undefined;
    for (const node of this.nodesNear(point)) {
      if (line && node.line !== line) continue;
      if (!best || node.at.distanceToSquared(point) < best.at.distanceToSquared(point)) best = node;
    }
    return best;
  }
}
