// Two homes, each behind its own router, and a real miniupnpd on the host's.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const { launch } = require("./browser.js");
const { BUILD, Machine, Scene, sleep, waitFor } = require("./programs.js");

// miniupnpd refuses the ranges that are kept for examples. These exist only in the sealed namespaces.
const HOST_ROUTER = "192.0.1.1";
const GUEST_ROUTER = "192.0.1.2";

const FIREWALL = `table inet filter {
  chain miniupnpd {}
  chain prerouting_miniupnpd {}
  chain postrouting_miniupnpd {}
  chain forward {
    type filter hook forward priority 0; policy drop;
    ct state established,related accept; iifname "lan" accept; ct status dnat accept;
  }
  chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
  chain postrouting { type nat hook postrouting priority 100; oifname "wan" masquerade; }
}`;

function connect(one, oneEnd, oneAddress, other, otherEnd, otherAddress) {
  one.ip(`link add ${oneEnd} type veth peer name ${otherEnd} netns ${other.pid}`);
  one.ip(`address add ${oneAddress}/24 dev ${oneEnd}`, `link set ${oneEnd} up`);
  other.ip(`address add ${otherAddress}/24 dev ${otherEnd}`, `link set ${otherEnd} up`);
}

async function makeHomes(context) {
  const scene = new Scene(context);
  const guest = new Machine(scene);
  const [host, hostRouter, guestRouter] = [
    await Machine.create(scene),
    await Machine.create(scene),
    await Machine.create(scene),
  ];
  connect(hostRouter, "wan", HOST_ROUTER, guestRouter, "wan", GUEST_ROUTER);
  for (const [home, router, network] of [
    [host, hostRouter, "192.168.1"],
    [guest, guestRouter, "192.168.2"],
  ]) {
    connect(router, "lan", `${network}.1`, home, "home", `${network}.2`);
    home.ip(`route add default via ${network}.1`);
    router.run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward");
    router.run("nft", "--file", scene.write("firewall.nft", FIREWALL));
  }
  scene.cleanUps.push(() => guest.ip("link delete home"));
  const mappings = () =>
    hostRouter.run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd").match(/dnat/g)
      ?.length ?? 0;
  return { scene, guest, host, hostRouter, mappings };
}

async function startMiniupnpd({ scene, hostRouter }, ...settings) {
  const config = [
    "ext_ifname=wan",
    "listening_ip=lan",
    "uuid=00000000-0000-4000-8000-000000000001",
    ...settings,
  ];
  const program = path.join(BUILD, "services/usr/sbin/miniupnpd");
  const daemon = hostRouter.start(
    program,
    "-d",
    "-P",
    scene.path("miniupnpd.pid"),
    "-f",
    scene.write("miniupnpd.conf", config.join("\n") + "\n"),
  );
  await daemon.waitUntil(() => /:(5351|1900)/.test(hostRouter.run("ss", "-lun")), "its port");
  return daemon;
}

const BY_NAT_PMP = [`ext_ip=${HOST_ROUTER}`, "enable_natpmp=yes", "enable_upnp=no"];
const BY_UPNP = [`ext_ip=${HOST_ROUTER}`, "enable_natpmp=no", "enable_upnp=yes"];

/** The real game in a window, taken to its invite screen. `shown` finds words on its screen. */
async function hostGame({ scene, host }) {
  const display = host.start(
    "Xvfb",
    "-displayfd",
    1,
    "-screen",
    0,
    "960x720x24",
    "-nolisten",
    "tcp",
  );
  scene.cleanUps.push(() => display.stop());
  Object.assign(scene.environment, {
    DISPLAY: `:${(await waitFor(() => display.lines()[0], "the display")).trim()}`,
    SDL_RENDER_DRIVER: "software",
    SDL_FRAMEBUFFER_ACCELERATION: "0",
    SDL_AUDIODRIVER: "dummy",
  });
  const log = scene.write("inputs", "");
  const game = host.start(
    "carom",
    "--name",
    "Host",
    "--input-log",
    log,
    "--screenshot",
    path.join(BUILD, "hosted.bmp"),
  );
  function find(pattern) {
    const screen =
      fs
        .readFileSync(log, "utf8")
        .match(/^screen .*\n/gm)
        ?.pop() ?? "";
    return screen
      .split(/[\t\n]/)
      .map((widget) => /^. (\d+) (\d+) (.*)/.exec(widget))
      .find((parts) => pattern.test(parts?.[3]));
  }
  const shown = async (pattern) =>
    (await waitFor(() => find(pattern), `${pattern} on the host's screen`))[3];
  async function click(pattern) {
    const [, x, y] = await waitFor(() => find(pattern), `the button ${pattern}`);
    host.run("xdotool", "mousemove", x, y, "click", 1);
  }
  await click(/^Host a game/);
  await click(/^Start hosting/);
  return { game, shown, click };
}

for (const [protocol, settings] of [
  ["UPnP", BY_UPNP],
  ["NAT-PMP", BY_NAT_PMP],
]) {
  test(`a guest in another home joins a game whose port ${protocol} has mapped`, async (context) => {
    const homes = await makeHomes(context);
    await startMiniupnpd(homes, ...settings);
    const { game, shown } = await hostGame(homes);
    assert.match(
      await shown(/^Anyone can join/),
      new RegExp(`UDP and TCP port 22766, by ${protocol}`),
    );
    const link = await shown(/^http:/);
    assert.match(link, new RegExp(`^http://${HOST_ROUTER}:22766/#[A-Z2-9]{12}/`));
    assert.equal(homes.mappings(), 2);

    const stranger = homes.guest.bot(`${HOST_ROUTER}:22766`);
    await stranger.waitForLog("join with the invite for a room");
    if (protocol === "UPnP") {
      const tab = await (await launch(homes.scene)).open(link, "name=Guest&autoplay&json");
      await tab.waitForTicks(180);
      const { transport, seat, desyncs } = await tab.leave();
      assert.deepEqual({ transport, seat, desyncs }, { transport: "webrtc", seat: 1, desyncs: 0 });
    } else {
      await homes.guest.bot(link).waitForLog("playing pong");
    }
    await game.stop();
    assert.equal(homes.mappings(), 0);
  });
}

test("with no mapping the host is told why, and what to do", async (context) => {
  const homes = await makeHomes(context);
  const { shown, click } = await hostGame(homes);
  assert.match(
    await shown(/^Only your network can join/),
    /no router answered.*Forward UDP and TCP port 22766 to 192\.168\.1\.2/,
  );
  assert.match(await shown(/^http:/), /^http:\/\/192\.168\.1\.2:22766\//);
  await click(/^To the lobby/);
  await shown(/^Ready/);
});

async function assertRefused({ host }) {
  const server = await host.serve("--map-port");
  assert.match(server.log, /the router refused to open the port/);
  assert.match(server.link, /^http:\/\/192\.168\.1\.2:/);
}

test("a refusal by UPnP is reported", async (context) => {
  const homes = await makeHomes(context);
  const daemon = await startMiniupnpd(homes, ...BY_UPNP, "deny 0-65535 0.0.0.0/0 0-65535");
  await assertRefused(homes);
  await daemon.waitForLog("port mapping rejected");
});

// A "deny" rule will not do here: miniupnpd would try and log all 65,535 ports before it answered.
test("a refusal by NAT-PMP is reported", async (context) => {
  const homes = await makeHomes(context);
  const daemon = await startMiniupnpd(homes, ...BY_NAT_PMP);
  homes.hostRouter.run("nft", "flush", "ruleset");
  await assertRefused(homes);
  await daemon.waitForLog("Failed to add NAT-PMP");
});

test("a carrier's NAT is told apart from a refusal", async (context) => {
  const homes = await makeHomes(context);
  homes.hostRouter.ip("address flush dev wan", "address add 100.64.0.7/10 dev wan");
  await startMiniupnpd(homes, "enable_natpmp=yes", "enable_upnp=yes");
  assert.match((await homes.host.serve("--map-port")).log, /behind a carrier's NAT/);
});

test("a server renews its mapping, makes it again after the router restarts, and removes it", async (context) => {
  const homes = await makeHomes(context);
  const daemon = await startMiniupnpd(homes, ...BY_NAT_PMP);
  const server = await homes.host.serve("--map-port", "--map-lease-seconds", 3);
  assert(server.link.startsWith(`http://${HOST_ROUTER}:22766/`), server.link);
  await sleep(4500);
  assert.equal(homes.mappings(), 2);
  homes.hostRouter.run("nft", "flush", "chain", "inet", "filter", "prerouting_miniupnpd");
  await daemon.stop("SIGKILL");
  await startMiniupnpd(homes, ...BY_NAT_PMP);
  await waitFor(() => homes.mappings() === 2, "the mapping again", 45);
  await homes.guest.bot(server.link).waitForLog("playing pong");
  await server.stop();
  assert.equal(homes.mappings(), 0);
});
