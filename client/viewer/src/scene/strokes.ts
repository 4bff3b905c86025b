// Lines with a width that face the camera, drawn afresh in each frame: trails, sparks, rain and rays.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  DynamicDrawUsage,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";

const CAPACITY = 8000; // past it, a frame's strokes are left out

export interface Nib {
  at: Vector3;
  width: number;
  opacity: number;
}

const colours = new Map<string, Color>();

export class Strokes {
  readonly mesh: Mesh;
  private readonly positions = new BufferAttribute(new Float32Array(12 * CAPACITY), 3).setUsage(DynamicDrawUsage);
  private readonly tints = new BufferAttribute(new Float32Array(16 * CAPACITY), 4).setUsage(DynamicDrawUsage);
  private readonly along = new Vector3();
  private readonly side = new Vector3();
  private count = 0;

  constructor(
    private readonly eye: Vector3,
    { seenThroughWalls = false } = {},
  ) {
    const corners = Array.from({ length: CAPACITY }, (_, quad) =>
      [0, 1, 2, 2, 1, 3].map((corner) => 4 * quad + corner),
    );
    const geometry = new BufferGeometry().setAttribute("position", this.positions).setAttribute("color", this.tints);
    const material = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      depthWrite: false,
      depthTest: !seenThroughWalls,
    });
    this.mesh = new Mesh(geometry.setIndex(corners.flat()), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = seenThroughWalls ? 3 : 2;
  }

  draw(strokes: () => void): void {
    this.count = 0;
    strokes();
    this.mesh.geometry.setDrawRange(0, 6 * this.count);
    this.mesh.visible = this.count > 0;
    for (const attribute of [this.positions, this.tints]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, 4 * attribute.itemSize * this.count);
      attribute.needsUpdate = true;
    }
  }

  line(colour: string, from: Vector3, to: Vector3, width: number, opacity: number): void {
    this.taper(colour, { at: from, width, opacity }, { at: to, width, opacity });
  }

  // It fades near the camera, where it would fill the screen.
  taper(colour: string, from: Nib, to: Nib): void {
    if (this.count === CAPACITY) return;
    if (!colours.has(colour)) colours.set(colour, new Color(colour));
    const { r, g, b } = colours.get(colour)!;
    const { along, side } = this;
    along.subVectors(to.at, from.at);
    let vertex = 4 * this.count++;
    for (const { at, width, opacity } of [from, to]) {
      const clearness = MathUtils.smoothstep(side.subVectors(at, this.eye).length(), 2, 5.5);
      side.cross(along).setLength(width / 2);
      for (const sign of [1, -1]) {
        this.positions.setXYZ(vertex, at.x + sign * side.x, at.y + sign * side.y, at.z + sign * side.z);
        this.tints.setXYZW(vertex++, r, g, b, opacity * clearness);
      }
    }
  }
}
