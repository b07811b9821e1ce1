// A browser among 200 native players, on a front and three game servers.
"use strict";
const assert = require("node:assert/strict");
const path = require("node:path");
const test = require("node:test");
const { launch } = require("./browser.js");
const { playUntil } = require("./hands.js");
const { SERVER, makeNetwork } = require("./network.js");
const { waitFor } = require("./programs.js");

const PORTS = [7001, 7002, 7003];

/** The stand-in for Kubernetes, and the front. `addServer` starts one of the three game servers. */
async function startFleet(scene, hosting, capacity) {
  const script = path.join(__dirname, "../e2e/cluster.py");
  const addresses = PORTS.map((port) => `${SERVER}:${port}`);
  const cluster = hosting.start("python3", "-B", script, scene.folder, capacity, ...addresses);
  await cluster.waitUntil(() => cluster.lines().length > 0, "the cluster");
  const { variables, sidecars } = JSON.parse(cluster.out);
  Object.assign(scene.environment, variables, { CAROM_MAX_PER_ADDRESS: "1000" });
  const front = await hosting.serve("--front", "--score-limit", 99);
  front.servers = () => JSON.parse(front.admin("servers", "--json"));
  async function addServer(number) {
    scene.environment.AGONES_SDK_HTTP_PORT = String(sidecars[number]);
    const flags = ["--port", PORTS[number], "--data-dir", `pod${number}`];
    const url = "http://127.0.0.1:22768";
    const server = hosting.start("carom-server", "--agones", "--front-url", url, ...flags);
    await server.waitForLog("reports are reaching the front");
    return server;
  }
  return { front, addServer };
}

test("200 bots and a browser, by quick match and by code, fill two of three", async (context) => {
  const { scene, home, hosting } = await makeNetwork(context);
  const { front, addServer } = await startFleet(scene, hosting, 51);
  await Promise.all([0, 1, 2].map(addServer));
  const browser = await launch(scene);
  const tab = await browser.open(front.link, "name=Web&json");
  await tab.waitForScreen("match");
  await waitFor(() => front.players().length === 1, "the browser");

  const crowds = [hosting.bot(front.invite, "--count", 179)];
  for (let pair = 0; pair < 10; pair++) {
    crowds.push(hosting.bot(front.invite, "--count", 2, "--room", `PAIR${pair}`));
  }
  crowds.push(home.bot(front.link, "--room", "WEBS", "--name", "Friend"));
  await waitFor(() => front.players().length === 201, "everyone", 60);
  const rooms = () => front.servers().map((server) => server.rooms);
  await waitFor(() => String(rooms().sort()) === "0,50,51", "101 rooms on two servers");
  assert.equal(front.players().find((each) => each.name === "Web").transport, "webrtc");
  await tab.waitForTicks(60);
  assert.match(await tab.address(), new RegExp(`^http://${SERVER}:22766/.*#\\w{5}/`));

  await tab.go(front.link.replace("#", "#WEBS"), "name=Web&json");
  await tab.reload();
  await tab.waitForScreen("lobby");
  const inRoom = () => front.players().filter((each) => each.room === "WEBS");
  await waitFor(() => inRoom().length === 2, "the browser to join its friend");
  for (const crowd of crowds) {
    for (const report of (await crowd.stop()).lines().map((line) => JSON.parse(line))) {
      assert.deepEqual([report.error, report.desyncs, report.role], [null, 0, "player"]);
    }
  }
});

test("a browser waits for a server, and is moved when that dies", async (context) => {
  const { scene, home, hosting } = await makeNetwork(context, { rttMs: 100 });
  const { front, addServer } = await startFleet(scene, hosting, 5);
  const tab = await (await launch(scene)).open(front.link, "name=Web&room=OURS&json");
  await tab.widget("Every server is full. Wait here: you are number 1");
  await tab.screenshot("fleet-full");
  const first = await addServer(0);
  await tab.waitForScreen("lobby");
  const friend = home.bot(await tab.address());
  await friend.waitForLog("playing pong");
  await tab.press("Ready");
  await tab.waitForScreen("match");
  await addServer(1);

  // Without UDP to the next server, the move must fall back on a WebSocket.
  hosting.run("nft", "add table inet wall");
  hosting.run("nft", "add chain inet wall in { type filter hook input priority 0; }");
  hosting.run("nft", `add rule inet wall in udp dport ${PORTS[1]} @th,96,32 0x2112a442 drop`);
  await first.stop("SIGKILL");
  const killedMs = performance.now();
  await tab.widget("Finding a room");
  await tab.screenshot("fleet-finding");
  await tab.waitForScreen("lobby");
  scene.report("in a new room after", `${((performance.now() - killedMs) / 1000).toFixed(1)} s`);
  await tab.screenshot("fleet-moved");
  await friend.waitForLog("your server stopped answering");
  await tab.press("Ready");
  await tab.waitForScreen("match");
  const end = tab.ticks + 120;
  await playUntil(tab, "keys", "pong", () => tab.ticks >= end);
  const report = await tab.leave();
  assert.deepEqual(
    [report.room, report.moves, report.transport, report.error, report.desyncs],
    ["OURS", 1, "websocket", null, 0],
  );
});
