// The ways to a server: IPv6, a name, a WebSocket, a proxy with TLS; and what the page says when
// there is none.
"use strict";
const assert = require("node:assert/strict");
const path = require("node:path");
const test = require("node:test");
const { IS_FIREFOX, launch } = require("./browser.js");
const { PLAYER, PLAYER_IPV6, SERVER, SERVER_IPV6, makeNetwork } = require("./network.js");
const { BUILD, waitFor } = require("./programs.js");

const NO_UDP = { rttMs: 100, blocksUdp: true };

/** Plays from the link for a moment. Returns how the server knew the player. */
async function visit(scene, server, browser, link) {
  const tab = await browser.newTab();
  const startMs = performance.now();
  await tab.go(link, "name=Web&autoplay&json");
  await tab.waitForTicks(1);
  const seconds = ((performance.now() - startMs) / 1000).toFixed(2);
  await tab.waitForTicks(90);
  const [{ transport, address }] = server.players();
  const report = await tab.leave();
  assert.deepEqual([report.transport, report.desyncs, report.error], [transport, 0, null]);
  scene.report(`seconds from ${link.split("#")[0]} to play by ${transport}`, seconds);
  await waitFor(() => server.players().length === 0, "the goodbye");
  await tab.page.close();
  return [transport, address.replace(/:\d+$/, "")];
}

async function startProxy(scene, hosting) {
  hosting.run(
    "openssl",
    ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy -keyout tls.key -out tls.crt".split(" "),
    "-batch",
  );
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path temp;`).join(" ")}
      server {
        listen 443 ssl;
        ssl_certificate tls.crt;
        ssl_certificate_key tls.key;
        location /carom/ {
          proxy_pass http://127.0.0.1:22766/;
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`;
  const nginx = path.join(BUILD, "services/usr/sbin/nginx");
  hosting.start(nginx, "-e", "stderr", "-p", scene.folder, "-c", scene.write("nginx.conf", config));
  await waitFor(() => hosting.run("ss", "-ltn").includes(":443"), "nginx");
}

test("both transports work over IPv4 and IPv6, with the player's real address", async (context) => {
  const { scene, hosting, setLink } = await makeNetwork(context, NO_UDP);
  const server = await hosting.serve();
  const browser = await launch(scene);
  const byIpv6 = server.link.replace(SERVER, `[${SERVER_IPV6}]`);
  assert.deepEqual(await visit(scene, server, browser, server.link), ["websocket", PLAYER]);
  assert.deepEqual(await visit(scene, server, browser, byIpv6), ["websocket", `[${PLAYER_IPV6}]`]);
  await setLink({ rttMs: 100 });
  assert.deepEqual(await visit(scene, server, browser, byIpv6), ["webrtc", `[${PLAYER_IPV6}]`]);

  server.admin("ban", "2001:db8:2::/64", "--reason", "<i>no</i>");
  const tab = await browser.open(byIpv6, "name=Web");
  await tab.widget("Your address is banned from this server: <i>no</i>");
});

test("behind nginx with TLS, it plays by WebSocket without UDP and by WebRTC with it", async (context) => {
  const { scene, home, hosting, setLink } = await makeNetwork(context, NO_UDP);
  const server = await hosting.serve(
    "--web-url",
    `https://${SERVER}/carom`,
    "--trusted-proxy",
    "127.0.0.1",
  );
  await startProxy(scene, hosting);
  assert(server.link.startsWith(`https://${SERVER}/carom/#/`), server.link);
  const browser = await launch(scene);
  assert.deepEqual(await visit(scene, server, browser, server.link), ["websocket", PLAYER]);
  await setLink({ rttMs: 100 });
  assert.deepEqual(await visit(scene, server, browser, server.link), ["webrtc", PLAYER]);
  await home.bot(server.link).waitForLog("playing pong");
});

test("a link with a name plays by WebRTC too", { skip: IS_FIREFOX }, async (context) => {
  const { scene, hosting } = await makeNetwork(context);
  const server = await hosting.serve();
  const browser = await launch(scene, `--host-resolver-rules=MAP play.example ${SERVER}`);
  const link = server.link.replace(SERVER, "play.example");
  assert.deepEqual(await visit(scene, server, browser, link), ["webrtc", PLAYER]);
});

test("the page says plainly what is wrong", async (context) => {
  const { scene, hosting, setLink } = await makeNetwork(context);
  const server = await hosting.serve();
  const browser = await launch(scene);

  const cut = await browser.open(server.link.slice(0, -3), "name=Web");
  assert.match(await cut.problem(), /^This link is not right: the key .* was the invite cut\?$/);
  const closed = await browser.open(server.link.replace("#", "#GONE"), "name=Web");
  await closed.widget("No such room: GONE");

  const old = await browser.newTab();
  await old.page.evaluateOnNewDocument(() => delete globalThis.WebAssembly);
  await old.go(server.link);
  assert.match(await old.problem(), /^This browser is too old/);

  const lost = await browser.open(new URL("/", server.link).href, "name=Web&offline");
  await lost.waitForScreen("title");
  await setLink({ lossPercent: 100 });
  await lost.follow("Play online");
  await lost.widget(`No answer from ${SERVER}:22766`);
  await setLink({});
  await lost.follow("Try again");
  await lost.widget("Quick match");
});
