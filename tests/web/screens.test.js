// Every screen can be reached and worked by touch alone, and fits a phone either way up. Each is
// photographed into build/screenshots.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const { PHONE, PHONE_ON_ITS_SIDE, launch } = require("./browser.js");
const { makeNetwork } = require("./network.js");
const { IS_FULL, waitFor } = require("./programs.js");

const SIZES = [PHONE, ...(IS_FULL ? [PHONE_ON_ITS_SIDE, { width: 1280, height: 720 }] : [])];
const SCORES = fs.readFileSync(path.join(__dirname, "../samples/browser-1/high-scores"));
const MARKUP = "<b>Zoë</b> 🏓";

/** Stores a file as version 1 of the page's database does. It runs in the browser. */
function storeFile(name, bytes) {
  return new Promise((resolve) => {
    const opening = globalThis.indexedDB.open("carom", 1);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      transaction.objectStore("files").put(new Uint8Array(bytes), name);
      transaction.oncomplete = resolve;
    };
  });
}

async function look(tab, screen, name = screen) {
  const { width, height } = tab.page.viewport();
  await tab.waitForScreen(screen, 200);
  await tab.screenshot(`${width}x${height}-${name}`);
  for (const { x, y, label } of tab.widgets.filter((widget) => widget.label)) {
    assert(x > 0 && x < width && y > 0 && y < height, `"${label}" is off the screen ${screen}`);
  }
}

async function type(tab, text) {
  await tab.waitForScreen(tab.page.viewport().hasTouch ? "phone-keyboard" : tab.screen);
  await tab.page.keyboard.type(text);
}

async function tourMenus(tab) {
  await look(tab, "title");
  await tab.follow("Settings");
  await look(tab, "settings");
  assert(tab.labels().includes(`Your name: ${MARKUP}`));
  await tab.follow("Keys and buttons");
  await look(tab, "controls");
  await tab.follow("Back", "Your identity", "Show the code");
  await look(tab, "identity");
  await tab.follow("Back", "Back", "High scores");
  await look(tab, "scores");
  assert.deepEqual(
    tab.labels().filter((label) => /^\d\. /.test(label)),
    ['1. Zoë #1; "Ж" 182400', "2. Second with that 182400", "3. Grace Hopper 96000"],
  );
  await tab.follow("Back", "Play offline");
  await look(tab, "play");
}

async function tourOfflineGames(tab) {
  for (let played = 0; played < (IS_FULL ? 5 : 1); played++) {
    await tab.follow("Mode");
    const mode = (await tab.widget("Mode")).label.split(" ")[1].toLowerCase();
    await tab.follow("Start");
    await tab.waitForTicks(20);
    await look(tab, "match", `${mode}-countdown`);
    await tab.waitForTicks(240);
    await look(tab, "match", mode);
    await tab.follow("Pause");
    await look(tab, "menu", "pause");
    await tab.press("Keep the replay");
    await tab.follow("Leave");
  }
  await tab.follow("Back", "Replays");
  await waitFor(() => tab.labels().some((label) => label.startsWith(MARKUP)), "a replay");
  await look(tab, "replays");
  await tab.follow(MARKUP);
  await look(tab, "viewer");
  await tab.follow("Back", "Back");
}

async function tourPrivateRoom(tab, home) {
  await tab.follow("To the lobby");
  home.bot(await tab.address(), "--count", IS_FULL ? 5 : 1);
  await tab.follow("Native");
  await look(tab, "member");
  await tab.follow("Back", "Chat");
  await look(tab, "chat");
  await tab.press("Say");
  await type(tab, "<script>alert(1)</script> 你好");
  await look(tab, tab.screen, "typing");
  await tab.page.keyboard.press("Enter");
  await look(tab, "lobby");
  await tab.follow(tab.labels().find((label) => /^\w+ on /.test(label)));
  await look(tab, "setup");
  await tab.follow("Done", "Warm up");
  await look(tab, "match", "warm-up");
  await tab.follow("Lobby", "Ready");
  await tab.waitForScreen("match");
  await tab.waitForTicks(200);
  await tab.follow("Menu");
  await look(tab, "menu");
  await tab.press("Net graph");
  await tab.follow("Mute someone");
  await look(tab, "mute");
  await tab.follow("Back", "Ask for a pause");
  await look(tab, "match", "net-graph");
  await tab.follow("Menu", "Net graph", "Leave");
}

async function tourOnline(tab, home, server) {
  home.bot(server.invite, "--mode", "arena", "--count", IS_FULL ? 7 : 1);
  await waitFor(() => server.players().length > 0, "a public room");
  await tab.follow("Play online");
  await tab.widget("Watch");
  await look(tab, "rooms");
  await tab.follow("Open a private room");
  await look(tab, "invite");
  await tourPrivateRoom(tab, home);
  if (IS_FULL) {
    await tab.follow("Play");
    await tab.waitForTicks(300);
    await look(tab, "match", "online");
    await tab.waitForScreen("result", 200);
    await tab.widget("Rematch");
    await look(tab, "result");
    await tab.follow("Leave");
  }
  await tab.follow("Leaderboards");
  await tab.widget("Board");
  await look(tab, "boards");
  if (IS_FULL) {
    while (!tab.labels().includes("Board: Arena ratings")) await tab.follow("Board");
    await look(tab, "boards", "ratings");
    while (!tab.labels().includes("Board: Your matches")) await tab.follow("Board");
    await look(tab, "boards", "history");
  }
  await tab.follow("Back");
  await tab.follow("Quick match");
  await tab.waitForTicks(10);
  await server.stop();
  await tab.widget("Server stopped");
  await look(tab, "match", "server-stopped");
}

for (const size of SIZES) {
  test(`every screen at ${size.width}×${size.height}`, async (context) => {
    const { scene, home, hosting } = await makeNetwork(context);
    const server = await hosting.serve("--score-limit", 3, "--idle-seconds", 0);
    const tab = await (await launch(scene)).open(new URL("/", server.link).href, "menu", size);
    await tab.page.waitForSelector("#name-input", { visible: true });
    await tab.screenshot(`${size.width}x${size.height}-name`);
    await tab.page.evaluate(storeFile, "high-scores", [...SCORES]);
    await tab.reload();
    await tab.page.waitForSelector("#name-input", { visible: true });
    await tab.page.type("#name-input", `${MARKUP}\n`);

    await tourMenus(tab);
    await tourOfflineGames(tab);
    await tourOnline(tab, home, server);
    assert.deepEqual(tab.errors, []);
    assert.equal(await tab.page.evaluate("document.querySelectorAll('b').length"), 0);
    assert.deepEqual(
      await tab.page.evaluate("[scrollX, scrollY, visualViewport.scale]"),
      [0, 0, 1],
    );
  });
}
