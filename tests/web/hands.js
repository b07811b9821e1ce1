// Plays a match as a person would, by one kind of device, and by what the input log shows.
"use strict";
const { sleep } = require("./programs.js");

const REACTION_MS = 60;
const DRAG_GAIN = 1.4;

/** The ball's place, and the way to it from the paddle, in the window. */
function look(tab) {
  const [x, y, paddleX, paddleY] = (tab.latest.aim ?? [0, 0, 0, 0]).map(Number);
  return { x, y, dx: x - paddleX, dy: y - paddleY };
}

function middleOf(tab) {
  const { width, height } = tab.page.viewport();
  return { x: width / 2, y: height / 2 };
}

// Each makes one move with a paddle, or with the flippers and the plunger.
const HANDS = {
  keys: {
    async paddle(tab) {
      const { dx, dy } = look(tab);
      const keys = [dy < 0 ? "ArrowUp" : "ArrowDown", dx < 0 ? "ArrowLeft" : "ArrowRight"];
      const far = keys.filter((_, index) => Math.abs([dy, dx][index]) > 14);
      for (const key of far) await tab.page.keyboard.down(key);
      await sleep(REACTION_MS);
      for (const key of far) await tab.page.keyboard.up(key);
    },
    async flippers(tab) {
      const keys = ["ArrowLeft", "ArrowRight", " "];
      for (const key of keys) await tab.page.keyboard.down(key);
      await sleep(250);
      for (const key of keys) await tab.page.keyboard.up(key);
      await sleep(150);
    },
  },
  mouse: {
    async paddle(tab) {
      const { x, y } = look(tab);
      await tab.page.mouse.move(x, y);
      await sleep(REACTION_MS);
    },
    async flippers(tab) {
      await tab.page.mouse.move(middleOf(tab).x, 20);
      for (const button of ["left", "right"]) await tab.page.mouse.down({ button });
      await sleep(250);
      for (const button of ["left", "right"]) await tab.page.mouse.up({ button });
      await sleep(150);
    },
  },
  touch: {
    async paddle(tab) {
      // A drag takes several frames, so it goes to where the ball will be by then.
      const now = look(tab);
      const dx = now.dx + 1.5 * Math.max(-60, Math.min(now.x - (tab.lastLook ?? now).x, 60));
      tab.lastLook = now;
      const [x, y] = [middleOf(tab).x, middleOf(tab).y * 1.7];
      const finger = await tab.page.touchscreen.touchStart(x, y);
      await finger.move(x + Math.max(5 - x, Math.min(dx / DRAG_GAIN, x - 5)), y);
      await sleep(REACTION_MS);
      await finger.end();
    },
    async flippers(tab) {
      const { x, y } = middleOf(tab);
      const left = await tab.page.touchscreen.touchStart(x * 0.2, y * 1.4);
      const right = await tab.page.touchscreen.touchStart(x * 1.8, y * 1.2);
      await right.move(x * 1.8, y * 1.2 + 120);
      await sleep(250);
      await left.end();
      await right.end();
      await sleep(150);
    },
  },
};

async function playUntil(tab, device, mode, isDone, patienceS = 240) {
  const move = HANDS[device][mode === "pong" || mode === "arena" ? "paddle" : "flippers"];
  for (const deadline = performance.now() + patienceS * 1000; !isDone(); ) {
    if (performance.now() > deadline) throw new Error(`gave up after touches by ${tab.touches}`);
    await (tab.screen === "match" ? move(tab) : sleep(REACTION_MS));
  }
}

module.exports = { playUntil };
