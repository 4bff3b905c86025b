// Models as lists of coloured primitives, merged so that each is one draw call.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  DoubleSide,
  Euler,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  Quaternion,
  SphereGeometry,
  type Texture,
  TorusGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = [x: number, y: number, z: number];

export interface Placing {
  at?: Triple;
  turn?: Triple;
  scale?: Triple;
}

export const ball = (radius: number, sides = 16): BufferGeometry => new SphereGeometry(radius, sides, 0.75 * sides);
export const slab = (...size: Triple): BufferGeometry => new BoxGeometry(...size);
export const pill = (radius: number, length: number): BufferGeometry => new CapsuleGeometry(radius, length, 4, 12);
export const hoop = (radius: number, tube: number): BufferGeometry =>
  new TorusGeometry(radius, tube, 6, radius < 0.7 ? 20 : 36);
export const drum = (top: number, bottom: number, height: number, sides = 16): BufferGeometry =>
  new CylinderGeometry(top, bottom, height, sides);

export function matrixOf({ at = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1] }: Placing): Matrix4 {
  const rotation = new Quaternion().setFromEuler(new Euler(...turn));
  return new Matrix4().compose(new Vector3(...at), rotation, new Vector3(...scale));
}

export function part(shape: BufferGeometry, colour: ColorRepresentation, placing: Placing = {}): BufferGeometry {
  const channels = new Color(colour).toArray();
  const colours = new Float32Array(3 * shape.attributes.position.count).map((_, index) => channels[index % 3]);
  return shape.applyMatrix4(matrixOf(placing)).setAttribute("color", new BufferAttribute(colours, 3));
}

// Once for the left, with 1, and once for the right, with -1.
export function pair<Part>(make: (side: number) => Part | Part[]): Part[] {
  return [1, -1].flatMap(make);
}

export { mergeGeometries as merged };

export function model(parts: BufferGeometry[], glow: ColorRepresentation = "#000000"): Mesh {
  const material = new MeshPhongMaterial({
    vertexColors: true,
    shininess: 50,
    specular: "#484848",
    emissive: glow,
    alphaToCoverage: true, // it can fade with no sorting
  });
  const mesh = new Mesh(mergeGeometries(parts), material);
  mesh.castShadow = true;
  return mesh;
}

export type Light = Mesh<BufferGeometry, MeshBasicMaterial>;

// Something that shines and is seen through.
export function light(shape: BufferGeometry, color: ColorRepresentation, opacity: number, map?: Texture): Light {
  const look = { color, opacity, map: map ?? null, transparent: true, depthWrite: false };
  return new Mesh(shape, new MeshBasicMaterial({ ...look, side: DoubleSide, forceSinglePass: true }));
}
