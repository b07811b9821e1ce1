// The players' machine and a server's, with a bad link between them.
"use strict";
const path = require("node:path");
const { Machine, Scene, waitFor } = require("./programs.js");

const SERVER = "192.0.2.1";
const SERVER_IPV6 = "2001:db8:1::1";
const PLAYER = "198.51.100.2";
const PLAYER_IPV6 = "2001:db8:2::2";
const BAD_LINK = { rttMs: 100, lossPercent: 5 };

function plugIn(machine, device, ipv4, ipv6) {
  machine.ip(
    `link set ${device} up`,
    `address add ${ipv4}/24 dev ${device}`,
    `address add ${ipv6}/64 dev ${device} nodad`,
    `route add default dev ${device}`,
    `-6 route add default dev ${device}`,
  );
}

/** `setLink` takes wire.py's conditions, and returns the bytes that have come to the players. */
async function makeNetwork(test, conditions = {}) {
  const scene = new Scene(test);
  const [home, hosting] = [new Machine(scene), await Machine.create(scene)];
  const wire = home.start("python3", path.join(__dirname, "wire.py"), "home", "hosting");
  async function setLink(changed) {
    const answers = wire.lines().length;
    wire.process.stdin.write(JSON.stringify(changed) + "\n");
    return JSON.parse(await waitFor(() => wire.lines()[answers], `the wire ${wire.log}`))[0];
  }
  await setLink(conditions);
  home.ip(`link set hosting netns ${hosting.pid}`);
  plugIn(home, "home", PLAYER, PLAYER_IPV6);
  plugIn(hosting, "hosting", SERVER, SERVER_IPV6);
  return { scene, home, hosting, setLink };
}

module.exports = { BAD_LINK, PLAYER, PLAYER_IPV6, SERVER, SERVER_IPV6, makeNetwork };
