// The server's landing page, and a moderator and a reserved room in a browser.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, PHONE_ON_ITS_SIDE, launch } = require("./browser.js");
const { Machine, Scene, waitFor } = require("./programs.js");

const MARKUP = "<img src=x id=x>&amp;";
const DESKTOP = { width: 1100, height: 760 };

async function serve(context, settings) {
  const scene = new Scene(context);
  const machine = new Machine(scene);
  const configure = (lines) => scene.write("carom.ini", `${settings}\n${lines}`);
  const flags = ["--bind", "127.0.0.1", "--port", 0, "--config", configure("")];
  const server = await machine.serve(...flags, "--idle-seconds", 0);
  server.reload = (lines) => configure(lines) && server.admin("reload");
  server.rows = (...words) => JSON.parse(server.admin(...words, "--json"));
  server.bot = (name, ...more) => machine.bot(server.invite, "--name", name, ...more);
  return { scene, server };
}

const textOf = (tab) => tab.page.evaluate("document.querySelector('#landing').innerText");

const waitForText = (tab, text) =>
  waitFor(async () => (await textOf(tab).catch(() => "")).includes(text), `"${text}"`);

async function followLink(tab, heading, label) {
  const path = `//*[@id="landing"]//*[*[.="${heading}"]]//a[.="${label}"]`;
  const link = await tab.page.waitForSelector(`::-p-xpath(${path})`);
  tab.forget();
  await link.click();
}

test("the landing page leads to a room and to a replay, and keeps text as text", async (context) => {
  const { scene, server } = await serve(context, `name = The Night Club\nmotd = Hello ${MARKUP}`);
  const tab = await (await launch(scene)).open(new URL("/", server.link).href, "", DESKTOP);
  await waitForText(tab, "None is open just now");
  await tab.screenshot("landing-empty");

  server.bot("Hidden", "--room", "SECRET");
  const leaver = server.bot("Ben");
  server.bot(MARKUP);
  await waitFor(() => server.rows("rooms").every((room) => room.phase === "play"), "play");
  await waitForText(tab, "2 of 2 seats");
  await waitFor(
    () => server.rows("rooms").some((room) => !room.private && room.scores.some(Boolean)),
    "a goal",
    120,
  );
  await leaver.stop();
  await waitForText(tab, "Pong ratings");
  const text = await textOf(tab);
  for (const part of ["The Night Club", `Hello ${MARKUP}`, `1. ${MARKUP}`, "forfeit"]) {
    assert.ok(text.includes(part), `${part} in ${text}`);
  }
  assert.doesNotMatch(await tab.page.content(), /Hidden|SECRET|<img/);
  await tab.screenshot("landing");
  await tab.page.setViewport({ ...DESKTOP, width: 390 });
  await tab.screenshot("landing-narrow");

  await followLink(tab, "Replays", "Watch");
  await tab.waitForScreen("viewer");
  await tab.page.goBack();
  await followLink(tab, "Public rooms", "Watch");
  await tab.page.waitForSelector("#name-input", { visible: true });
  await tab.page.type("#name-input", "Web\n");
  const web = await waitFor(() => server.players().find(({ name }) => name === "Web"), "a watcher");
  assert.equal(web.seat, null);
  await tab.page.goBack();

  server.reload("password = secret");
  await waitForText(tab, "it takes a password");
  assert.doesNotMatch(await textOf(tab), /Public rooms|ratings/);
  assert.deepEqual(tab.errors, []);
});

test("a moderator mutes and bans by touch, and a reserved room is watched", async (context) => {
  const { scene, server } = await serve(context, "motd = Be kind. The final is at eight.");
  const tab = await (await launch(scene)).open(server.link, "name=Web", PHONE);
  await tab.waitForTicks(10);
  const pest = server.bot("Pest", "--spectate", "--say", "boo");
  await tab.follow("Menu", "Who is here", "Pest");
  await tab.widget("Vote to remove them");
  await tab.screenshot("vote");
  server.reload(`moderators = ${server.players().find(({ name }) => name === "Web").key}`);
  await tab.widget("Mute for an hour");
  await tab.screenshot("moderator");
  await tab.page.setViewport(PHONE_ON_ITS_SIDE);
  await tab.screenshot("moderator-short");
  await tab.page.setViewport(PHONE);
  await tab.screenshot("moderator");
  await tab.follow("Mute for an hour", "Pest: muted", "Unmute");
  await server.waitForLog(": unmuted");
  server.admin("mute", "Pest", "--for", "1h");
  await tab.follow("Pest: muted", "Unmute", "Pest: muted", "Ban for good", "Yes, for good");
  await pest.waitForLog("you are banned from this server: by the moderator Web");
  assert.deepEqual(
    ["mutes", "bans"].map((list) => server.rows(list).map(({ name, until }) => [name, !until])),
    [[["Pest", false]], [["Pest", true]]],
  );
  await tab.screenshot("moderated");
  await tab.follow("Chat");
  await tab.screenshot("chat-kept");

  const players = ["a".repeat(24), "b".repeat(24)].join();
  await tab.go(server.rows("open", "FINAL", "--mode", "duel", "--players", players).link, "name=W");
  await tab.widget("Waiting for 2 players to come");
  assert.ok(!tab.labels().some((label) => /Take a seat|Join in/.test(label)));
  await tab.screenshot("reserved");
  assert.deepEqual(tab.errors, []);
});
