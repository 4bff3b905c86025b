// Everything that lies over the picture.
import { Live } from "../feed/live";
import { el, setShown } from "../page/dom";
import type { Show } from "../page/show";
import type { Sample } from "../physics/gravity_ray";
import type { Sight } from "../race/sight";
import { Board } from "./board";
import { Dashboard } from "./dashboard";
import { Help } from "./help";
import { TrackMap } from "./map";
import { Notices } from "./notices";
import { PhysicsPanel } from "./physics_panel";
import { Tags } from "./tags";
import { Toolbar } from "./toolbar";
import { Transport } from "./transport";

const BOARD_EVERY_MS = 200; // gaps that changed in every frame could not be read

export class Hud {
  readonly element: HTMLElement;
  private readonly tags = new Tags();
  private readonly map = new TrackMap();
  private readonly dashboard = new Dashboard();
  private readonly physics = new PhysicsPanel();
  private readonly board: Board;
  private readonly toolbar: Toolbar;
  private readonly notices: Notices;
  private readonly help: Help;
  private readonly transport?: Transport;
  private boardAt = 0;

  constructor(private readonly show: Show) {
    this.board = new Board((seat) => show.follow(seat));
    this.toolbar = new Toolbar(show);
    this.notices = new Notices(show);
    this.help = new Help(show);
    if (!(show.feed instanceof Live)) this.transport = new Transport(show.feed);
    const panels = [
      this.tags,
      this.board,
      this.toolbar,
      this.map,
      this.dashboard,
      this.physics,
      this.help,
      this.transport,
      this.notices,
    ];
    this.element = el("div", "hud", ...panels.flatMap((panel) => panel?.element ?? []));
  }

  // The canvases come first, since they ask for their size, and a change to the page before that would cost a layout.
  update(now: number, sight: Sight | undefined, samples: Sample[]): void {
    const { feed, director, showsPhysics } = this.show;
    for (const panel of [this.tags, this.board, this.map, this.dashboard]) setShown(panel.element, !!sight);
    setShown(this.physics.element, !!sight && showsPhysics);
    if (sight) {
      this.map.update(sight);
      if (showsPhysics) this.physics.update(sight, samples);
      this.dashboard.update(sight);
      this.tags.update(sight, director);
    }
    if (sight && now > this.boardAt + BOARD_EVERY_MS) {
      this.board.update(sight, feed instanceof Live ? feed.links : []);
      this.boardAt = now;
    }
    this.toolbar.update();
    this.notices.update(sight);
    this.help.update();
    this.transport?.update();
  }
}
