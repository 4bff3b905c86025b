import { Live } from "../feed/live";
import { button, el, link, setAttribute, setShown, setText } from "../page/dom";
import type { Show } from "../page/show";
import { titled } from "../page/words";
import { CAMERAS } from "../scene/director";

export class Toolbar {
  readonly element: HTMLElement;
  private readonly cameras: HTMLElement[];
  private readonly physics: HTMLElement;
  private readonly help: HTMLElement;
  private readonly seat: HTMLElement;

  constructor(private readonly show: Show) {
    this.cameras = CAMERAS.map((mode) => button(titled(mode), "Camera (C)", () => show.director.cut(mode)));
    this.physics = button("Physics", "The physics overlay (P)", () => (show.showsPhysics = !show.showsPhysics));
    this.help = button("Keys", "The controls (H)", () => (show.showsHelp = !show.showsHelp));
    this.seat = button("", "", () => show.toggleSeat());
    const groups = [this.cameras, [this.physics, this.help, link("#", "button", "Races")]];
    this.element = el("nav", "toolbar", ...groups.map((group) => el("div", "panel", ...group)), this.seat);
  }

  update(): void {
    const { director, showsPhysics, showsHelp, feed } = this.show;
    this.cameras.forEach((camera, index) => setAttribute(camera, "aria-pressed", CAMERAS[index] === director.mode));
    setAttribute(this.physics, "aria-pressed", showsPhysics);
    setAttribute(this.help, "aria-pressed", showsHelp);
    setShown(this.seat, feed instanceof Live);
    const wantsSeat = feed instanceof Live && !!feed.driver;
    setText(this.seat, wantsSeat ? "Leave the seat" : "Drive");
    setAttribute(this.seat, "class", wantsSeat ? "panel" : "go");
  }
}
