// Sound, a gamepad, a dense screen, the clipboard and watching, in the page.
"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { IS_FIREFOX, SMALL_WINDOW, launch } = require("./browser.js");
const { Machine, Scene, sleep, waitFor } = require("./programs.js");

async function serve(context) {
  const scene = new Scene(context);
  const machine = new Machine(scene);
  const server = await machine.serve("--bind", "127.0.0.1", "--score-limit", 99);
  return { machine, server, browser: await launch(scene) };
}

/** Keeps the loudest sample that goes to the speakers in `peak`. It runs in the browser. */
function listenToSound() {
  const { prototype } = globalThis.BaseAudioContext;
  const create = prototype.createScriptProcessor;
  globalThis.peak = 0;
  prototype.createScriptProcessor = function (...sizes) {
    const node = create.apply(this, sizes);
    queueMicrotask(() =>
      node.addEventListener("audioprocess", ({ outputBuffer }) => {
        globalThis.peak = Math.max(globalThis.peak, ...outputBuffer.getChannelData(0));
      }),
    );
    return node;
  };
}

/** No browser can be given a gamepad from outside, so this stands in for its Gamepad API. */
function plugInGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0] };
  globalThis.pad = Object.assign(pad, { buttons });
  globalThis.navigator.getGamepads = () => [{ ...pad, timestamp: performance.now() }];
  globalThis.dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pad }));
}

test("it sounds after the first click, and a gamepad plays it", async (context) => {
  const { server, browser } = await serve(context);
  const tab = await browser.newTab();
  await tab.page.evaluateOnNewDocument(listenToSound);
  await tab.go(server.link, "name=Web");
  await tab.waitForTicks(1);
  await tab.follow("Menu", "Play on");
  // Firefox makes no sound at all on a machine with no sound card.
  await waitFor(() => IS_FIREFOX || tab.page.evaluate("peak > 0.01"), "a sound");

  await tab.page.evaluate(plugInGamepad);
  const paddleY = () => Number(tab.latest.aim[3]);
  await tab.page.evaluate("pad.axes[1] = 0.01"); // SDL takes the first value for the rest position
  await tab.waitForTicks(10);
  await tab.page.evaluate("pad.axes[1] = -1");
  await waitFor(() => paddleY() < SMALL_WINDOW.height * 0.4, "the paddle to go up");
  await tab.page.evaluate("pad.axes[1] = 1");
  await waitFor(() => paddleY() > SMALL_WINDOW.height * 0.6, "the paddle to go down");
  await tab.page.evaluate("pad.axes[1] = 0; pad.buttons[9] = { pressed: true, value: 1 }");
  await tab.waitForScreen("menu");
});

test(
  "it draws every pixel of a dense screen, either way up",
  { skip: IS_FIREFOX },
  async (context) => {
    const { server, browser } = await serve(context);
    const phone = { width: 320, height: 480, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
    const tab = await browser.open(new URL("/", server.link).href, "name=Web&menu", phone);
    const hasSize = (size) => tab.page.evaluate(`canvas.width + "x" + canvas.height === "${size}"`);
    await tab.waitForScreen("title");
    assert(await hasSize("640x960"));
    await tab.screenshot("dense");
    await tab.page.setViewport({ ...phone, width: 480, height: 320, deviceScaleFactor: 1.5 });
    await waitFor(() => hasSize("720x480"), "the new size");
  },
);

test("a spectator watches, and copies the room's link", { skip: IS_FIREFOX }, async (context) => {
  const { machine, server, browser } = await serve(context);
  await machine.bot(server.invite, "--room", "TEST").waitForLog("opened the private room");
  const link = server.link.replace("#", "#TEST");
  const tab = await browser.open(link, "name=Web&spectate&json");
  const permissions = ["clipboard-read", "clipboard-sanitized-write"];
  await browser.browser
    .defaultBrowserContext()
    .overridePermissions(new URL(link).origin, permissions);
  await tab.widget("Menu");
  await tab.page.keyboard.press("F2");
  const copied = await waitFor(() => tab.page.evaluate("navigator.clipboard.readText()"), "a copy");
  assert.equal(copied, link);
  await sleep(500);
  const { role, desyncs, hashes_checked: hashes } = await tab.leave();
  assert.deepEqual([role, desyncs, hashes > 0], ["spectator", 0, true]);
});
