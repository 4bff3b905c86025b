// The admin's verbs for this room. It lies beside the race and takes no keys, since a host is driving too.
import type { Room } from "../core/types";
import { askAsAdmin, Refusal } from "../feed/api";
import type { Live } from "../feed/live";
import { askToConfirm, button, type Child, el, form, input, setShown, setText, Slot, weightyButton } from "../ui/dom";
import { recall, remember } from "../ui/storage";
import type { PageState } from "./page_state";

const TOKEN_KEY = "admin token";
const UNAUTHORIZED = 401;

export class HostPanel {
  private token = recall<string>(sessionStorage, TOKEN_KEY);
  private readonly answer = el("p", "answer");
  private readonly invitation = el("p", "invitation");
  private readonly people = new Slot(el("ul", "people"));
  private readonly pause: HTMLElement;
  private readonly signIn: HTMLElement;
  private readonly verbs: HTMLElement;
  private isPaused = false;
  readonly element: HTMLElement;

  constructor(
    private readonly page: PageState,
    private readonly live: Live,
  ) {
    const token = input("Admin token", { type: "password", placeholder: "Admin token" });
    const advice = el("p", "", "The token is in the file admin.token, in the server's folder of races.");
    this.signIn = el(
      "div",
      "",
      advice,
      form(() => void this.tryToken(token), token, el("button", "go", "Sign in")),
    );

    const verb = (label: string, name: string, done: string): HTMLElement =>
      weightyButton(label, "", () => void this.order(name, {}, () => [done]));
    const restart = (): void => void this.order("restart", {}, () => ["Restarted."]);
    this.pause = weightyButton("", "", () => void this.order(this.isPaused ? "resume" : "pause", {}, () => []));
    const guest = input("Friend to invite", { placeholder: "A friend's name" });
    this.verbs = el(
      "div",
      "",
      el(
        "div",
        "verbs",
        verb("Start", "start", "Starting."),
        this.pause,
        weightyButton("Restart", "", () =>
          askToConfirm("Restart the race?", "It starts again from the grid, for everybody.", "Restart", restart),
        ),
        verb("Next track", "next-track", "The rotation has moved on."),
        verb("Add a bot", "add-bot", "A bot has a seat."),
        button("Sign out", "", () => this.keepToken(undefined)),
      ),
      form(() => void this.invite(guest), guest, el("button", "go", "Invite")),
      this.invitation,
    );
    this.answer.role = "status";
    const header = el(
      "header",
      "",
      el("h2", "", "Host"),
      button("Close", "Esc", () => page.toggleSheet()),
    );
    this.element = el("section", "panel sheet host", header, this.signIn, this.verbs, this.answer, this.people.element);
  }

  update(isPaused: boolean): void {
    setShown(this.element, this.page.sheet === "host");
    if (this.page.sheet !== "host") return;
    this.isPaused = isPaused;
    setShown(this.signIn, !this.token);
    setShown(this.verbs, !!this.token);
    setText(this.pause, isPaused ? "Resume" : "Pause");
    const names = this.token ? namesIn(this.live.race.room) : [];
    this.people.fill(names, () => names.map((name) => this.personRow(name)));
  }

  private personRow(name: string): HTMLElement {
    const kick = (): void => void this.order("kick", { name }, () => [`${name} was sent away.`]);
    const undo = (): void => void this.order("unban", { name, room: undefined }, () => [`${name} may come back.`]);
    const ban = (): void => void this.order("ban", { name }, () => [`${name} is banned.`, button("Undo", "", undo)]);
    const askToBan = (): void =>
      askToConfirm(`Ban ${name}?`, "That name, and its address, are kept out of every room.", "Ban", ban);
    return el("li", "", el("bdi", "", name), weightyButton("Kick", "", kick), weightyButton("Ban", "", askToBan));
  }

  private async tryToken(field: HTMLInputElement): Promise<void> {
    const token = field.value.trim();
    field.value = "";
    field.blur();
    await this.report(async () => {
      await askAsAdmin(token, "rooms");
      this.keepToken(token);
      return [];
    });
  }

  private keepToken(token?: string): void {
    remember(sessionStorage, TOKEN_KEY, (this.token = token));
    this.answer.replaceChildren();
    this.invitation.replaceChildren();
  }

  private async invite(field: HTMLInputElement): Promise<void> {
    field.blur();
    await this.order<{ name: string; url: string }>("invite", { name: field.value.trim() }, ({ name, url }) => {
      field.value = "";
      const address = input("Link", { value: url, readOnly: true, onfocus: () => address.select() });
      // Browsers keep the clipboard from a plain HTTP page.
      const copy =
        "clipboard" in navigator ? [button("Copy", "", () => void navigator.clipboard.writeText(address.value))] : [];
      this.invitation.replaceChildren(`Whoever opens this link is ${name}. It is shown only once.`, address, ...copy);
      return [];
    });
  }

  private order<Answer>(verb: string, body: object, tell: (answer: Answer) => Child[]): Promise<void> {
    const room = this.live.race.room?.name ?? this.live.visit.room;
    return this.report(async () => tell(await askAsAdmin<Answer>(this.token!, verb, { room, ...body })));
  }

  private async report(ask: () => Promise<Child[]>): Promise<void> {
    try {
      this.answer.replaceChildren(...(await ask()));
    } catch (error) {
      if (error instanceof Refusal && error.status === UNAUTHORIZED) this.keepToken(undefined);
      this.answer.replaceChildren(
        el("span", "refusal", error instanceof Refusal ? `Refused: ${error.message}.` : "The server does not answer."),
      );
    }
  }
}

function namesIn(room?: Room): string[] {
  return [...new Set([...(room?.seats.map(({ name }) => name) ?? []), ...(room?.lobby?.queue ?? [])])];
}
