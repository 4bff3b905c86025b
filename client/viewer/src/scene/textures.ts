// Every texture is painted here, so the page ships no image.
import {
  CanvasTexture,
  ClampToEdgeWrapping,
  Color,
  MathUtils,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { billows, hash } from "./noise";
import { CREAM, INK, WHITE } from "./palette";

export type Pen = CanvasRenderingContext2D;

// `paint` draws on a unit square.
export function painted(width: number, height: number, paint: (pen: Pen) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  pen.scale(width, height);
  paint(pen);
  const texture = new CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.colorSpace = SRGBColorSpace;
  texture.anisotropy = 8;
  return texture;
}

export function box(pen: Pen, colour: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

// Multiplies each pixel by what `light` gives for it.
function shade(pen: Pen, light: (x: number, y: number) => number): void {
  const { width, height } = pen.canvas;
  const image = pen.getImageData(0, 0, width, height);
  const { data } = image;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const factor = light(pixel % width, Math.floor(pixel / width));
    for (let channel = 0; channel < 3; channel++) data[4 * pixel + channel] *= factor;
  }
  pen.putImageData(image, 0, 0);
}

export function billowTexture(): Texture {
  const texture = painted(256, 256, (pen) => {
    box(pen, WHITE, 0, 0, 1, 1);
    shade(pen, (x, y) => billows(x / 32, y / 32, 8));
  });
  texture.colorSpace = NoColorSpace;
  texture.anisotropy = 1;
  return texture;
}

// Nearly white, to be tinted.
export function grainTexture(): Texture {
  const texture = painted(256, 256, (pen) => {
    box(pen, WHITE, 0, 0, 1, 1);
    shade(pen, (x, y) => 0.86 + 0.1 * billows(x / 32, y / 32, 8) + 0.06 * hash(x, y));
  });
  texture.anisotropy = 2;
  return texture;
}

// Across the road, and 16 m along it.
export function roadTexture(colour: string, trim: string, hatched: boolean): Texture {
  return painted(1024, 512, (pen) => {
    box(pen, colour, 0, 0, 1, 1);
    if (hatched) for (let bar = 0; bar < 8; bar++) box(pen, "#ffffff1c", 0, bar / 8, 1, 1 / 16);
    shade(pen, (x, y) => 0.95 + 0.07 * hash(x >> 1, y) + 0.045 * Math.cos((x / 1024) * 4 * Math.PI));
    for (const edge of [0, 0.955]) {
      for (let stone = 0; stone < 8; stone++) box(pen, stone % 2 ? trim : CREAM, edge, stone / 8, 0.045, 1 / 8);
    }
    for (const x of [0.062, 0.93]) box(pen, `${CREAM}cc`, x, 0, 0.008, 1);
    for (const y of [0.1, 0.6]) box(pen, `${CREAM}b0`, 0.495, y, 0.01, 0.22);
  });
}

// 8 m along a rail, and its height. The landscape shows between the bars.
export function railTexture(trim: string): Texture {
  return painted(512, 128, (pen) => {
    box(pen, CREAM, 0, 0, 1, 0.08);
    box(pen, CREAM, 0, 0.3, 1, 0.025);
    for (const x of [0, 0.5]) box(pen, "#d5d8e0", x, 0, 0.018, 1);
    box(pen, CREAM, 0, 0.56, 1, 0.44);
    box(pen, trim, 0, 0.63, 0.5, 0.28);
  });
}

export function chevronTexture(ground: string, mark: string): Texture {
  return painted(128, 128, (pen) => {
    box(pen, ground, 0, 0, 1, 1);
    pen.fillStyle = mark;
    pen.fill(new Path2D("M0 .6 L.5 .1 L1 .6 V.95 L.5 .45 L0 .95 Z"));
  });
}

export function chequerTexture(): Texture {
  return painted(128, 128, (pen) => {
    box(pen, CREAM, 0, 0, 1, 1);
    for (const corner of [0, 0.5]) box(pen, INK, corner, corner, 0.5, 0.5);
  });
}

// `mix` turns the billows at each pixel into its share of the second colour.
function marbled(first: string, second: string, mix: (billow: number) => number): Texture {
  const [from, to, colour] = [new Color(first), new Color(second), new Color()];
  return painted(256, 256, (pen) => {
    const image = pen.createImageData(256, 256);
    const pixels = new DataView(image.data.buffer);
    for (let pixel = 0; pixel < 256 * 256; pixel++) {
      colour.lerpColors(from, to, mix(billows((pixel % 256) / 32, (pixel >> 8) / 32, 8)));
      pixels.setUint32(4 * pixel, (colour.getHex() << 8) | 0xff);
    }
    pen.putImageData(image, 0, 0);
  });
}

// Veins of `bright` through `deep`, as on water or lava.
export function liquidTexture(deep: string, bright: string, veinWidth: number): Texture {
  return marbled(deep, bright, (billow) => Math.max(1 - Math.abs(billow - 0.5) / veinWidth, 0) ** 3);
}

export function mistTexture(): Texture {
  return marbled("#8f8fdc", "#fbdde4", (billow) => MathUtils.smoothstep(billow, 0.35, 0.75));
}

export function streakTexture(): Texture {
  return painted(512, 256, (pen) => {
    for (let streak = 0; streak < 70; streak++) {
      box(pen, WHITE, hash(streak, 1), 0.7 * hash(streak, 2), 0.003, 0.1 + 0.2 * hash(streak, 3));
    }
  });
}

// White, and fading out from the middle or, with `upward`, from the bottom.
export function fadeTexture(upward = false): Texture {
  const texture = painted(64, 64, (pen) => {
    const fade = upward ? pen.createLinearGradient(0, 1, 0, 0) : pen.createRadialGradient(0.5, 0.5, 0.1, 0.5, 0.5, 0.5);
    fade.addColorStop(0, WHITE);
    fade.addColorStop(1, "#ffffff00");
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 1, 1);
  });
  texture.wrapT = ClampToEdgeWrapping;
  return texture;
}
