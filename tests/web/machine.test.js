// The native programs on a machine with several addresses, a wrong date or a full disk. These need
// no browser, but they do need namespaces.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const test = require("node:test");
const { launch } = require("./browser.js");
const { SERVER, makeNetwork } = require("./network.js");
const { Machine, Scene, waitFor } = require("./programs.js");

const SECOND_ADDRESS = "192.0.2.77";
const DAY_MS = 86400 * 1000;

/** The same machine, on which a shell command has changed the mounts. */
async function withMounts(machine, command) {
  const script = `${command} && echo && exec sleep 3600`;
  const holder = machine.start("unshare", "--mount", "sh", "-c", script);
  await holder.waitUntil(() => holder.out, "the mounts");
  const changed = new Machine(machine.scene, holder.process.pid);
  changed.prefix.push(`--mount=/proc/${changed.pid}/ns/mnt`, `--wd=/proc/${changed.pid}/cwd`);
  return changed;
}

test("a server answers from the address that was reached", async (context) => {
  const { scene, home, hosting } = await makeNetwork(context);
  hosting.ip(`address add ${SECOND_ADDRESS}/24 dev hosting`);
  const server = await hosting.serve();
  const bots = [home.bot(SECOND_ADDRESS, "--count", 1), home.bot(SERVER, "--count", 1)];
  for (const bot of bots) await bot.waitForLog("playing pong");
  const link = server.link.replace(SERVER, SECOND_ADDRESS);
  const tab = await (await launch(scene)).open(link, "name=Web&json");
  await tab.waitForTicks(30);
  assert.equal((await tab.leave()).transport, "webrtc");
});

test("the invite has the address of the default route", async (context) => {
  const machine = await Machine.create(new Scene(context));
  machine.ip(
    "link add uplink type veth peer name docker0",
    "address add 172.17.0.1/16 dev docker0",
    "address add 192.168.1.5/24 dev uplink",
    "link set docker0 up",
    "link set uplink up",
    "route add default via 192.168.1.1",
  );
  assert.match((await machine.serve()).invite, /^carom:\/\/192\.168\.1\.5#/);
});

test("each address of a name is tried, and the name is followed when it moves", async (context) => {
  const scene = new Scene(context);
  scene.write("host.conf", "multi on\n");
  const name = (...hosts) =>
    scene.write("hosts", hosts.map((at) => `${at} play.example\n`).join(""));
  name("127.0.0.9", "127.0.0.2");
  const machine = await withMounts(
    await Machine.create(scene),
    "mount --bind hosts /etc/hosts && mount --bind host.conf /etc/host.conf",
  );
  const server = await machine.serve("--bind", "127.0.0.2");
  assert.match(machine.run("carom-server", "status", "play.example"), /Carom/);
  const bot = machine.bot("play.example");
  await bot.waitForLog("playing pong");
  await server.stop();
  name("127.0.0.3");
  await machine.serve("--bind", "127.0.0.3");
  await bot.waitForLog("back in room");
});

test("bans and results follow a date that is corrected, and no replay goes", async (context) => {
  const scene = new Scene(context);
  const machine = await Machine.create(scene);
  const plain = scene.environment;
  const setDate = (offset) => fs.renameSync(scene.write("date.new", offset), scene.path("date"));
  setDate("-30d");
  for (let i = 0; i < 15; i++) scene.write(`data/replays/${i}.carom`, "");
  scene.environment = {
    ...plain,
    LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1",
    FAKETIME_TIMESTAMP_FILE: scene.path("date"),
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
    NO_FAKE_STAT: "1",
  };
  const starting = machine.serve("--score-limit", 1, "--http", "127.0.0.1:22767");
  scene.environment = plain;
  const server = await starting;
  const daysLeft = (each) =>
    JSON.parse(each.admin("bans", "--json")).map(({ until }) =>
      Math.round((Date.parse(until) - Date.now()) / DAY_MS),
    );
  server.admin("ban", "10.0.0.1", "--for", "7d");
  assert.deepEqual(daysLeft(server), [-23]);
  setDate("+400d");
  assert.deepEqual(daysLeft(server), [407]);
  setDate("+0");
  server.admin("ban", "10.0.0.2", "--for", "7d");
  await machine.bot(server.invite, "--still", 0).waitForLog("the result is saved");
  const ask = "fetch('http://127.0.0.1:22767/results').then((r) => r.text()).then(console.log)";
  const [result] = JSON.parse(machine.run(process.execPath, "-e", ask));
  assert(Math.abs(result.finished_at * 1000 - Date.now()) < 60000);
  await server.stop();
  assert.deepEqual(daysLeft(await machine.serve()), [7, 7]);
  assert(fs.readdirSync(scene.path("data/replays")).length > 15);
});

test("on a full disk it prunes and starts, or else serves and stores later", async (context) => {
  const scene = new Scene(context);
  const machine = await withMounts(
    await Machine.create(scene),
    "mkdir data && mount -t tmpfs -o size=4m none data",
  );
  const fill = (file) => machine.run("sh", "-c", `head -c 8M /dev/zero >data/${file} || true`);
  fill("other");
  const fresh = await machine.serve();
  assert.match(fresh.log, /nothing can be stored[^]*the key is not stored/);
  await fresh.stop();

  machine.run("rm", "data/other");
  const first = await machine.serve();
  first.admin("ban", "10.0.0.1");
  await first.stop();
  fill("replays/old.carom");
  const pruned = await machine.serve("--replay-quota-mib", 1);
  assert.doesNotMatch(pruned.log, /error/);
  await pruned.stop();

  fill("other");
  const server = await machine.serve("--score-limit", 1);
  assert.match(server.log, /nothing can be stored until the disk has room/);
  assert.equal(server.invite, first.invite);
  assert.equal(JSON.parse(server.admin("bans", "--json")).length, 1);
  const bot = machine.bot(server.invite, "--still", 0);
  await server.waitForLog("results and checkpoints are not being kept");
  machine.run("rm", "data/other");
  await bot.waitForLog("the result is saved");
  server.admin("ban", "10.0.0.2");
  await waitFor(() => server.log.includes("are being kept again"), "the log");
});
