// The keys and gestures that work the page, as opposed to a racer.
import { Vector3 } from "three";
import { type Controls, isDrivingKey } from "../drive/controls";
import { Replay } from "../feed/replay";
import { TICKS_PER_SECOND } from "../wire/kinds";
import type { Show } from "./show";

export const VIEWING_HELP = [
  ["C", "Next camera"],
  ["[ ]", "Follow the racer ahead, behind"],
  ["P", "Physics overlay"],
  ["Drag", "Free camera; the wheel zooms"],
  ["W A S D R F", "Fly the free camera"],
];

export const REPLAY_HELP = [
  ["Space", "Play, pause"],
  ["← →", "5 s back, on"],
  [", .", "One tick back, on"],
  ["↓ ↑", "Slower, faster"],
];

const SKIP_TICKS = 5 * TICKS_PER_SECOND;
const RADIANS_PER_PIXEL = 0.006;

function shortcutsOf(show: Show): Partial<Record<string, () => void>> {
  const { feed } = show;
  const always = {
    c: () => show.nextCamera(),
    p: () => (show.showsPhysics = !show.showsPhysics),
    h: () => (show.showsHelp = !show.showsHelp),
    "[": () => show.followNext(-1),
    "]": () => show.followNext(1),
  };
  if (!(feed instanceof Replay)) return always;
  return {
    ...always,
    " ": () => feed.toggle(),
    ",": () => feed.step(-1),
    ".": () => feed.step(1),
    arrowleft: () => feed.seek(feed.tick - SKIP_TICKS),
    arrowright: () => feed.seek(feed.tick + SKIP_TICKS),
    arrowdown: () => feed.shiftSpeed(-1),
    arrowup: () => feed.shiftSpeed(1),
  };
}

function belongsToWidget({ target, key }: KeyboardEvent): boolean {
  return target instanceof Element && (!!target.closest("form") || (key === " " && target.matches("button")));
}

export function roamingStep(controls: Controls): Vector3 {
  const axis = (more: string, less: string): number => Number(controls.isHeld(more)) - Number(controls.isHeld(less));
  return new Vector3(axis("KeyA", "KeyD"), axis("KeyR", "KeyF"), axis("KeyW", "KeyS"));
}

export function listen(show: Show, canvas: HTMLElement): void {
  const { controls, director } = show;
  const shortcuts = shortcutsOf(show);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToWidget(event)) return;
    controls.press(event.code);
    const drives = show.isDriving && isDrivingKey(event.code);
    const shortcut = drives ? undefined : shortcuts[event.key.toLowerCase()];
    shortcut?.();
    if (drives || shortcut) event.preventDefault();
  });
  addEventListener("keyup", ({ code }) => controls.release(code));
  addEventListener("blur", () => controls.releaseAll());

  canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
  canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
    if (!canvas.hasPointerCapture(pointerId) || show.isDriving || !(movementX || movementY)) return;
    director.drag(RADIANS_PER_PIXEL * movementX, RADIANS_PER_PIXEL * movementY);
  };
  canvas.addEventListener("wheel", ({ deltaY }) => director.zoom(Math.exp(deltaY / 700)), { passive: true });
}
