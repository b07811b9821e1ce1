// A browser keeps its seat through a reload, an outage, a restart, an upgrade and a hidden tab.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const { IS_FIREFOX, launch } = require("./browser.js");
const { BAD_LINK, makeNetwork } = require("./network.js");
const { BUILD, IS_FULL, sleep, waitFor } = require("./programs.js");

const ROUNDS = IS_FULL ? 5 : 1;
const LINKS = IS_FULL ? [{ rttMs: 100 }, BAD_LINK] : [{ rttMs: 100 }];

/** A browser in a room with a native player, who keeps it open. */
async function sitDown(context, conditions, ...flags) {
  const network = await makeNetwork(context, conditions);
  const start = () => network.hosting.serve("--score-limit", 99, ...flags);
  const server = await start();
  const native = network.hosting.bot(server.invite, "--room", "TEST");
  await native.waitForLog("opened the private room");
  const browser = await launch(network.scene);
  const tab = await browser.open(server.link.replace("#", "#TEST"), "name=Web&autoplay&json");
  await tab.waitForTicks(60);
  return { ...network, start, server, browser, tab, place: placeOf(server) };
}

function placeOf(server, name = "Web") {
  const { key, seat, transport } = server.players().find((player) => player.name === name);
  return { key, seat, transport };
}

/** How long it takes from now until the server has the player back, and the page plays again. */
async function timeReturn(server, tab, action) {
  const returns = () => server.log.split("is back in room TEST as Web").length;
  const [before, startMs] = [returns(), performance.now()];
  await action?.();
  await waitFor(() => returns() > before, "the seat");
  await tab.waitForTicks(1);
  return ((performance.now() - startMs) / 1000).toFixed(2);
}

for (const conditions of LINKS) {
  test(`a reload, an outage and a restart, at ${conditions.lossPercent ?? 0}% loss`, async (context) => {
    const { scene, setLink, start, tab, place, ...rest } = await sitDown(context, conditions);
    const seconds = { reload: [], outage: [], restart: [] };
    let server = rest.server;
    for (let round = 0; round < ROUNDS; round++) {
      seconds.reload.push(await timeReturn(server, tab, () => tab.reload()));
      assert.deepEqual(placeOf(server), place);

      await setLink({ lossPercent: 100 });
      await tab.widget("Reconnecting");
      await sleep(IS_FULL ? 9000 + 230 * round : 5000); // the server drops it after 5 s
      seconds.outage.push(await timeReturn(server, tab, () => setLink(conditions)));
      assert.deepEqual(placeOf(server), place);

      await tab.waitForTicks(120);
      await server.stop(round % 2 === 0 ? "SIGTERM" : "SIGKILL");
      await sleep(700 * round);
      server = await start();
      seconds.restart.push(await timeReturn(server, tab));
      assert.deepEqual(placeOf(server), place);
      await tab.waitForTicks(60);
    }
    const report = await tab.leave();
    assert.deepEqual([report.desyncs, report.error, report.transport], [0, null, "webrtc"]);
    for (const [what, each] of Object.entries(seconds))
      scene.report(`seconds after the ${what}`, each);
  });
}

test("after an upgrade the page reloads itself into its seat", async (context) => {
  const { scene, hosting, server, tab, place } = await sitDown(context, {});
  const old = fs.readFileSync(path.join(BUILD, "web/version"), "utf8").trim();
  const rename = (text) => text.replaceAll(old, "0123456789abcdef");
  for (const name of fs
    .readdirSync(path.join(BUILD, "web"))
    .filter((each) => !each.endsWith(".gz"))) {
    const bytes = fs.readFileSync(path.join(BUILD, "web", name));
    scene.write(`page/${rename(name)}`, /html|version/.test(name) ? rename(String(bytes)) : bytes);
  }
  await server.stop();
  let hasReloaded = false;
  tab.page.once("domcontentloaded", () => (hasReloaded = true));
  const upgraded = await hosting.serve("--web-dir", "page");
  await waitFor(() => hasReloaded, "the reload");
  tab.forget();
  await tab.waitForTicks(60);
  assert.match(await tab.page.content(), /carom-0123456789abcdef\.wasm/);
  assert.deepEqual(placeOf(upgraded), place);
});

test(
  "two tabs are two players, and a hidden one is away",
  { skip: IS_FIREFOX },
  async (context) => {
    const { scene, server, browser, tab, place } = await sitDown(context, { rttMs: 100 });
    const second = await browser.open(await tab.address(), "name=Second");
    await waitFor(() => server.players().length === 3, "the second tab");
    assert.notEqual(placeOf(server, "Second").key, place.key);

    await waitFor(() => tab.page.evaluate("document.hidden"), "the first tab to be hidden");
    await sleep(200);
    const ticks = tab.ticks;
    await sleep(IS_FULL ? 70000 : 6000); // longer than the server waits for a silent player
    assert.equal(tab.ticks, ticks);
    assert.deepEqual(placeOf(server), place);

    const shownMs = performance.now();
    await tab.page.bringToFront();
    await tab.waitForTicks(1);
    scene.report("ms until a tab that is shown plays", Math.round(performance.now() - shownMs));
    await second.reload(); // in the background
    await waitFor(() => server.log.includes("is back in room TEST as Second"), "the hidden tab");
    await sleep(1000);
    assert.equal(second.ticks, 0);
    await second.page.close();
    await tab.waitForTicks(60);
    assert.doesNotMatch(server.log, /is back in room TEST as Web/);
    assert.equal((await tab.leave()).desyncs, 0);
  },
);
