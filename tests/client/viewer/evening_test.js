import assert from "node:assert/strict";
import { test } from "node:test";
import { layoutFaults } from "./in_page.js";
import {
  driftlock,
  gone,
  openPage,
  PHONE,
  press,
  smallTrack,
  start,
  startServer,
  textAt,
  withoutOutages,
} from "./rig.js";

const PATIENT = { "seat-timeout": 0, "stall-budget": 0, "time-limit": 0, "finish-grace": 600 };

// Counts the frames in which somebody who is not driving is told nothing.
function countSilentFrames() {
  window.silentFrames = 0;
  const later = window.requestAnimationFrame;
  window.requestAnimationFrame = (frame) =>
    later((now) => {
      frame(now);
      const isTold = document.querySelector(".banners > :not([hidden]), dialog");
      if (window.racePage && !window.racePage.feed.isDriving && !isTold) window.silentFrames++;
    });
}

async function signIn(page, token) {
  await page.getByLabel("Admin token").fill(token);
  await page.getByLabel("Admin token").press("Enter");
}

test("three people and two seats get through a cup of three, and each is always told what happens next", async (test) => {
  const flags = {
    track: smallTrack(test),
    racers: 2,
    cup: 3,
    "ready-check": true,
    "lobby-wait": 600,
    break: 1,
    ...PATIENT,
  };
  const server = await startServer(test, flags);
  const people = {};
  for (const name of ["ada", "bo", "cy"]) {
    const options = { drives: true, scripts: [countSilentFrames], ...(name === "cy" && PHONE) };
    const { page } = (people[name] = await openPage(test, `${server.url}#room=main&drive`, options));
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Name").press("Enter");
    await textAt(page, ".next", name === "cy" ? "You are 1st in line" : "You have a seat");
  }
  await textAt(people.ada.page, ".queue", "cy");

  const fields = [];
  for (let race = 1; race <= 3; race++) {
    for (const { page } of Object.values(people)) await textAt(page, ".lobby", `race ${race} of 3`);
    const { seats } = (await (await fetch(`${server.url}api/rooms`)).json())[0];
    const [first, second] = seats.map(({ name }) => people[name].page);
    await press(first, "I am ready");
    await textAt(first, ".next", `${seats[1].name} to be ready`);
    await textAt(second, ".roster .ready", "ready");
    assert.deepEqual(await people.cy.page.evaluate(layoutFaults), []);
    await second.keyboard.press("Enter");
    await gone(first, ".result");

    const { standings } = await server.nextLine();
    fields.push(standings.map(({ name }) => name).sort());
    for (const { page } of Object.values(people)) {
      await textAt(page, ".card", race < 3 ? `After race ${race} of 3` : "The cup is won");
      await textAt(page, ".card", `${standings[0].name} won`);
    }
  }

  assert.deepEqual(fields[0], ["ada", "bo"]);
  assert(fields[1].includes("cy"));
  assert.deepEqual(fields.flat().sort(), ["ada", "ada", "bo", "bo", "cy", "cy"]);
  const { table } = (await (await fetch(`${server.url}api/rooms`)).json())[0].cup;
  for (const { page, faults } of Object.values(people)) {
    assert.deepEqual(
      await page.locator(".podium bdi").allTextContents(),
      table.map(({ name }) => name),
    );
    assert.equal(await page.evaluate(() => window.silentFrames), 0);
    assert.deepEqual(faults, []);
  }
});

test("a page and a bot finish the race that SIGKILL cut short", async (test) => {
  const server = await startServer(test, {
    track: smallTrack(test),
    racers: 2,
    laps: 2,
    seed: 5,
    "lobby-wait": 600,
    ...PATIENT,
  });
  const { page, faults } = await openPage(test, `${server.url}#room=main&drive=ada`, { drives: true });
  await textAt(page, ".next", "You have a seat");
  start(test, "driftlock", "bot", server.game, "--name", "bo");
  await page.waitForFunction(() => window.racePage.focus?.moment.seconds > 4);
  await server.stop("SIGKILL");
  await textAt(page, ".banner", "Connection lost");

  const again = await startServer(test, server.again);
  const { hash, resumed, standings, replay } = await again.nextLine();
  assert.equal(resumed, 1);
  assert.deepEqual(standings.map(({ name, status }) => `${name} ${status}`).sort(), ["ada finished", "bo finished"]);
  await textAt(page, ".card", "resumed after a crash");
  const own = await page.evaluate(() => [
    window.racePage.feed.race.outcome.ownHash,
    window.racePage.feed.race.core.network().desyncs,
  ]);
  assert.deepEqual(own, [hash, 0]);
  driftlock("replay", "verify", replay);
  assert.deepEqual(withoutOutages(faults), []);
});

test("a host runs the room from the page while driving, and a ticket's link stands in for the password", async (test) => {
  const flags = { racers: 3, laps: 99, "lobby-wait": 600, "admin-token": "secret", password: "barley", ...PATIENT };
  const server = await startServer(test, { ...flags, track: [smallTrack(test), "meadow"] });
  const { page } = await openPage(test, `${server.url}#room=main&drive=ada`);
  await page.getByLabel("Password").fill("barley");
  await page.keyboard.press("Enter");
  await textAt(page, ".lobby h2", "Yard");
  await press(page, "Host");
  await signIn(page, "guess");
  await textAt(page, ".answer", "Refused");
  await signIn(page, "secret");
  await page.getByLabel("Friend to invite").fill("bo & co");
  await page.getByLabel("Friend to invite").press("Enter");
  await page.getByLabel("Link").waitFor();
  await page.getByLabel("Friend to invite").fill("cpu-1");
  await page.getByLabel("Friend to invite").press("Enter");
  await textAt(page, ".answer", "Refused");

  const guest = await openPage(test, await page.getByLabel("Link").inputValue());
  await textAt(guest.page, ".roster .own", "bo & co");
  assert.doesNotMatch(guest.page.url(), /ticket/);
  await guest.page.reload();
  await textAt(guest.page, ".roster .own", "bo & co");

  await press(page, "Next track");
  await textAt(guest.page, ".lobby h2", "Meadow");
  await press(page, "Start");
  await page.keyboard.down("ArrowUp");
  await textAt(page, ".speed", /^[3-9]\d$/);
  await press(page, "Pause");
  await textAt(guest.page, ".call", "Paused");
  await press(page, "Resume");
  await gone(guest.page, ".call", "Paused");
  const race = await page.evaluate(() => window.racePage.feed.race.number);
  await press(page, "Restart");
  await page.locator("dialog .danger").dispatchEvent("click");
  await page.waitForFunction((race) => window.racePage.feed.race.number > race, race);

  const verbFor = (verb) =>
    page.locator(".people li", { hasText: "bo & co" }).last().getByText(verb).dispatchEvent("click");
  await verbFor("Kick");
  await press(guest.page, "Join again");
  await textAt(guest.page, ".next", "in line");
  await verbFor("Ban");
  await page.locator("dialog .danger").dispatchEvent("click");
  await textAt(guest.page, ".banner", /ban/);
  assert.deepEqual(guest.faults, []);
});

test("somebody who sat idle through a race sits out until they say otherwise", async (test) => {
  const server = await startServer(test, { track: smallTrack(test), racers: 1, "time-limit": 1, break: 0 });
  const { page, faults } = await openPage(test, `${server.url}#room=main&drive=ada`);
  await server.nextLine();
  await textAt(page, ".next", "you are sitting out");
  await textAt(page, ".result", "DNF");
  await press(page, "Race again");
  assert.equal((await server.nextLine()).standings[0].name, "ada");
  assert.deepEqual(faults, []);
});
