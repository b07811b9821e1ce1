// An evening on one invite: a browser hosts native players through one mode after another.
"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { PHONE, launch } = require("./browser.js");
const { playUntil } = require("./hands.js");
const { makeNetwork } = require("./network.js");
const { IS_FULL, waitFor } = require("./programs.js");

const MODES = IS_FULL ? ["Pong", "Duel", "Arena", "Pinball"] : ["Pong", "Pong"];
const FLAGS = ["--score-limit", IS_FULL ? 3 : 1, "--idle-seconds", 0, "--http", "127.0.0.1:8080"];
const ASK = "fetch('http://127.0.0.1:8080/results').then((r) => r.text()).then(console.log)";

async function choose(tab, mode) {
  await tab.waitForScreen("lobby");
  await tab.follow(tab.labels().find((label) => / on /.test(label)));
  while (!tab.labels().includes(`Mode: ${mode}`)) await tab.follow("Mode");
  await tab.follow("Done");
  await tab.widget(`${mode} on`);
}

async function play(tab, mode) {
  await tab.press("Ready");
  await tab.waitForScreen("match");
  const isOver = () => tab.screen === "result";
  if (IS_FULL) await playUntil(tab, "touch", mode.toLowerCase(), isOver, 1500);
  await tab.waitForScreen("result", 100);
  await tab.widget("Lobby");
  await tab.screenshot(`evening-${mode}-result`);
  await tab.follow("Lobby");
}

/** Each person's wins, from the rows of the lobby, which read "NAME: STATE, WINS". */
function shownTally(tab) {
  const rows = tab.labels().map((label) => /^(\w+): .*, (\d+)$/.exec(label));
  return Object.fromEntries(rows.filter(Boolean).map(([, name, wins]) => [name, Number(wins)]));
}

test("every mode in a row, with a late joiner and a restart in the lobby", async (context) => {
  const { scene, home, hosting } = await makeNetwork(context, { rttMs: 200, lossPercent: 5 });
  let server = await hosting.serve(...FLAGS);
  const tab = await (await launch(scene)).open(server.link, "name=Web&room=PARTY&json", PHONE);
  await tab.waitForScreen("lobby");
  const link = await tab.address();
  const idle = IS_FULL ? [] : ["--still", 0];
  const bots = { Far: home.bot(link, "--name", "Far", ...idle) };
  await tab.widget("Far:");
  bots.Near = hosting.bot(link, "--name", "Near", ...idle);
  await tab.widget("Near:");

  for (const [index, mode] of MODES.entries()) {
    if (index === MODES.length - 1) {
      await server.stop();
      server = await hosting.serve(...FLAGS);
      const backs = () => server.log.split("is back in room").length - 1;
      await waitFor(() => backs() === Object.keys(bots).length + 1, "everyone to be back");
      await tab.widget("Waiting for");
    }
    if (index === MODES.length / 2) bots.Late = home.bot(link, "--name", "Late", ...idle);
    await choose(tab, mode);
    await waitFor(() => server.players().length === Object.keys(bots).length + 1, "everyone");
    await play(tab, mode);
  }

  const results = JSON.parse(hosting.run(process.execPath, "-e", ASK));
  assert.deepEqual(
    results.map((result) => [result.mode, result.outcome]).reverse(),
    MODES.map((mode) => [mode.toLowerCase(), "played"]),
  );
  const winners = results.map(
    ({ seats, winner }) => seats.find((each) => each.seat === winner).name,
  );
  const winsOf = (name) => winners.filter((winner) => winner === name).length;
  await tab.page.setViewport({ ...PHONE, width: 1000, height: 750 }); // where all the rows fit
  await waitFor(() => Object.keys(shownTally(tab)).length === 4, "all the rows");
  await tab.screenshot("evening-tally");
  for (const [name, wins] of Object.entries(shownTally(tab))) assert.equal(wins, winsOf(name));
  scene.report("winners", winners.reverse());

  const reports = { Web: await tab.leave() };
  for (const [name, bot] of Object.entries(bots)) reports[name] = await bot.report();
  for (const [name, report] of Object.entries(reports)) {
    const resumes = name === "Late" && !IS_FULL ? 0 : 1;
    assert.deepEqual([name, report.desyncs, report.resumes], [name, 0, resumes]);
    assert(report.hashes_checked > 0);
    if (name !== "Web")
      assert.equal(report.matches.filter((each) => each.won).length, winsOf(name));
  }
  scene.report(
    "hashes",
    Object.values(reports).map((report) => report.hashes_checked),
  );
});
