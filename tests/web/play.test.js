// A browser and native clients in one room, from the link, over a bad connection.
"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { IS_FIREFOX, PHONE, SMALL_WINDOW, launch } = require("./browser.js");
const { playUntil } = require("./hands.js");
const { BAD_LINK, PLAYER, makeNetwork } = require("./network.js");
const { IS_FULL, waitFor } = require("./programs.js");

const MODES = ["pong", "pinball", "duel", "arena"];
const DEVICES = IS_FIREFOX ? ["keys", "mouse"] : ["keys", "mouse", "touch"];
const CASES = IS_FULL
  ? MODES.flatMap((mode) => DEVICES.map((device) => [mode, device]))
  : [
      ["pong", IS_FIREFOX ? "keys" : "touch"],
      ["duel", "keys"],
      ["pong", "mouse"],
    ];
const MIN_TICKS = IS_FULL ? 1800 : 300;

for (const [mode, device] of CASES) {
  test(`${mode} by ${device}, with a native player and a late joiner`, async (context) => {
    const { scene, home, hosting } = await makeNetwork(context, BAD_LINK);
    const server = await hosting.serve("--score-limit", 99);
    const browser = await launch(scene);
    const viewport = device === "touch" ? PHONE : SMALL_WINDOW;
    const tab = await browser.open(server.link, `name=Web&mode=${mode}&room=TEST&json`, viewport);
    await tab.waitForScreen("lobby");
    const link = await tab.address();
    assert.match(link, /#TEST\/[a-z2-7]{24}$/);

    const native = home.bot(link);
    await waitFor(() => server.players().length === 2, "the native player");
    await tab.press("Ready");
    await tab.waitForScreen("match");
    await tab.waitForTicks(60); // until then the hits may be the warm-up's
    tab.touches = [];
    await playUntil(tab, device, mode, () => tab.touches.includes(0) && tab.touches.includes(1));
    const late = home.bot(link, "--name", "Late");
    await waitFor(() => server.players().length === 3, "the late joiner");
    const players = server
      .players()
      .map((each) => [each.name, each.transport, each.address.split(":")[0]]);
    const end = Math.max(tab.ticks + 120, MIN_TICKS);
    await playUntil(tab, device, mode, () => tab.ticks >= end);

    // The tab leaves first: the others' leaving would end the match and change its menu.
    const web = await tab.leave();
    const nativeReport = await native.report();
    const reports = [web, nativeReport, await late.report()];
    assert.deepEqual(players.sort(), [
      ["Late", "enet", PLAYER],
      ["Native", "enet", PLAYER],
      ["Web", "webrtc", PLAYER],
    ]);
    for (const report of reports) {
      assert.deepEqual(
        [report.room, report.mode, report.error, report.desyncs],
        ["TEST", mode, null, 0],
      );
      assert(report.hashes_checked > 0);
    }
    assert(web.touches > 0 && nativeReport.touches > 0);
    const latePercent = (100 * web.late_inputs) / web.inputs_sent;
    scene.report(
      "late inputs",
      `${latePercent.toFixed(2)}% of ${web.inputs_sent}, ${web.resumes} resumes`,
    );
    scene.report(
      "touches",
      `${web.touches} and ${nativeReport.touches}, ${web.hashes_checked} hashes`,
    );
    // The target needs a long run on a quiet machine.
    assert(latePercent < (IS_FULL ? 1 : 25));
  });
}
