// The page's buttons. On a small screen all but Drive fold into a menu.
import { Live } from "../feed/live";
import { Practice } from "../feed/practice";
import { CAMERAS } from "../scene/camera_rig";
import { askToConfirm, button, el, link, setAttribute, setShown, setText, weightyButton } from "../ui/dom";
import { titled } from "../ui/words";
import type { PageState } from "./page_state";

interface Tool {
  element: HTMLElement;
  isOn?: () => boolean;
  isShown?: () => boolean;
}

function leave(live: Live): void {
  if (!live.isDriving && !live.problem) return live.leave();
  askToConfirm("Leave the seat?", "A race that you are in counts as not finished.", "Leave", () => live.leave());
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly tools: Tool[];
  private readonly menu: HTMLElement;
  private readonly leave: HTMLElement;

  constructor(private readonly page: PageState) {
    const { feed, cameraRig, result } = page;
    const live = feed instanceof Live ? feed : undefined;
    const cameras = CAMERAS.map((mode) => ({
      element: button(titled(mode), "Camera (C)", () => cameraRig.cut(mode)),
      isOn: () => cameraRig.mode === mode,
    }));
    const others: Tool[] = [
      {
        element: button("Physics", "The physics overlay (P)", () => (page.showsPhysics = !page.showsPhysics)),
        isOn: () => page.showsPhysics,
      },
      {
        element: button("Keys", "The controls (H)", () => page.toggleSheet("help")),
        isOn: () => page.sheet === "help",
      },
      {
        element: button("Result", "The last result", () => result.toggle()),
        isOn: () => result.isShown,
        isShown: () => !!feed.race.outcome,
      },
      {
        element: button("Host", "Run the room", () => page.toggleSheet("host")),
        isOn: () => page.sheet === "host",
        isShown: () => !!live,
      },
      ...(feed instanceof Practice
        ? [
            { element: button("Pause", "Esc", () => (feed.paused = !feed.paused)), isOn: () => feed.paused },
            { element: button("Restart", "", () => feed.restart()) },
          ]
        : []),
      { element: link("#", "button", "Races") },
    ];
    this.leave = weightyButton("", "", () => leave(live!), "panel");
    const menu = {
      element: button("Menu", "", () => page.toggleSheet("menu"), "panel opener"),
      isOn: () => page.sheet === "menu",
    };
    const drive = {
      element: weightyButton("Drive", "", () => page.askForSeat(), "go"),
      isShown: () => !!live && !live.driver && live.problem?.kind !== "password",
    };
    this.tools = [...cameras, ...others, menu, drive, { element: this.leave, isShown: () => !!live?.isInRoom }];

    const groups = [cameras, others].map((group) => el("div", "panel", ...group.map(({ element }) => element)));
    this.menu = el("div", "tools", ...groups, this.leave);
    this.menu.addEventListener("click", () => page.sheet === "menu" && page.toggleSheet());
    this.element = el("nav", "toolbar", this.menu, drive.element, menu.element);
  }

  update(): void {
    for (const { element, isOn, isShown } of this.tools) {
      if (isOn) setAttribute(element, "aria-pressed", isOn());
      if (isShown) setShown(element, isShown());
    }
    this.menu.classList.toggle("open", this.page.sheet === "menu");
    const { room } = this.page.feed.race;
    setText(
      this.leave,
      room?.ownSeat !== undefined ? "Leave the seat" : room?.lobby?.yourPlace ? "Leave the queue" : "Only watch",
    );
  }
}
