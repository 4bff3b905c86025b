// Scenery is cut into tiles, so that the camera and the sun each draw only what they can see.

const TILE_METRES = 120;

export function tileOf(x: number, z: number, side = TILE_METRES): string {
  return `${Math.floor(x / side)} ${Math.floor(z / side)}`;
}

export function groupedBy<Thing, Key>(things: Thing[], keyOf: (thing: Thing) => Key): Thing[][] {
  const groups = new Map<Key, Thing[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return [...groups.values()];
}
