import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { driftlock, openPage, scratch, smallTrack, textAt } from "./rig.js";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

async function serveFiles(test, folder) {
  const server = createServer(({ url }, response) => {
    try {
      const bytes = readFileSync(join(folder, decodeURIComponent(url)));
      response.writeHead(200, { "Content-Type": TYPES[extname(url)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  test.after(() => (server.close(), server.closeAllConnections()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("a league's race is one click from its replay on a plain server, and names stay text", async (test) => {
  const folder = scratch(test);
  const entrants = ["<b>ada", "bo"].map((name) => `[[entrant]]\nname = "${name}"\nskill = "best"\n`);
  writeFileSync(join(folder, "a.toml"), `races = 2\ntracks = ["${smallTrack(test)}"]\n${entrants.join("")}`);
  driftlock("league", "run", join(folder, "a.toml"), "--out", join(folder, "site"));
  const site = `${await serveFiles(test, folder)}/site`;

  const { page, faults } = await openPage(test, `${site}/index.html`);
  assert.equal(await page.locator("tbody th").first().textContent(), "<b>ada");
  await page.locator("#races ~ .scroll a").first().click();
  await textAt(page, ".where", "Yard");
  assert.deepEqual(faults, []);
  await page.getByRole("link", { name: "Races", exact: true }).click();
  await textAt(page, "h2", "Head to head");

  await page.goto(`file://${folder}/site/watch.html#src=a.dlr`);
  await page.getByText("Serve this folder over HTTP").waitFor();

  await page.goto(`${site}/watch.html#src=${encodeURIComponent("//127.0.0.1/a.dlr")}`);
  await page.getByText("it is not on this site").first().waitFor();
  await page.getByText("All races").first().dispatchEvent("click");
  await textAt(page, "h2", "Head to head");
});
