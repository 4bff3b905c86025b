import "./style/all.css";
import { Core } from "./core/core";
import { Host } from "./core/host";
import { Live } from "./feed/live";
import { namesARace, readAddress } from "./page/address";
import { showHome } from "./page/home";
import { takeDroppedReplays } from "./page/own_replay";
import { RacePage } from "./page/race_page";
import { el } from "./ui/dom";

let page: RacePage | undefined;

async function start(): Promise<void> {
  const fragment = location.hash;
  const address = readAddress(fragment);
  if (!namesARace(address)) return showHome();
  const [host] = await Promise.all([
    WebAssembly.compileStreaming(fetch("viewer/core.wasm")).then((module) => Host.start(module)),
    document.fonts.load("italic 800 1em Barlow"), // the gantry's sign is painted once
  ]);
  page = new RacePage(new Core(host), address, fragment);
  page.run();
  Object.assign(window, { racePage: page }); // for the console, and for the tests
}

function giveUp(title: string, advice: string): void {
  document.body.replaceChildren(el("div", "panel card fatal", el("h2", "", title), el("p", "", advice)));
}

// A fresh page for each address leaves nothing behind to tidy up.
addEventListener("hashchange", () => location.reload());

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError)
    giveUp("It has stopped", "It may have run out of memory. Reload the page.");
});

takeDroppedReplays(() => page?.feed instanceof Live && page.feed.isInRoom);

start().catch((error: Error) =>
  giveUp(
    "It cannot start",
    location.protocol === "file:"
      ? "A browser cannot run the viewer from a file. Serve this folder over HTTP, as python3 -m http.server does."
      : `The viewer needs a browser with WebGL 2 and WebAssembly SIMD. ${error.message}`,
  ),
);
