// What the page costs: its download, the time to play from an empty cache, and a frame's CPU time.
"use strict";
const test = require("node:test");
const { PHONE, launch } = require("./browser.js");
const { makeNetwork } = require("./network.js");
const { IS_FULL, waitFor } = require("./programs.js");

const BROADBAND = { rttMs: 100, kbit: 10000 };

const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const percentile = (numbers, percent) =>
  sorted(numbers)[Math.ceil((numbers.length * percent) / 100) - 1];

test("from the link to a running world, at 10 Mbit/s and 100 ms", async (context) => {
  const { scene, hosting, setLink } = await makeNetwork(context, BROADBAND);
  const server = await hosting.serve();
  const [seconds, kilobytes] = [[], []];
  for (let run = 0; run < (IS_FULL ? 7 : 1); run++) {
    const browser = await launch(scene);
    const tab = await browser.newTab(PHONE);
    const [bytes, startMs] = [await setLink(BROADBAND), performance.now()];
    await tab.go(server.link, "name=Web&json");
    await tab.waitForTicks(1);
    await tab.widget("Menu"); // which comes with the first frame of the world
    seconds.push(((performance.now() - startMs) / 1000).toFixed(2));
    kilobytes.push(Math.round(((await setLink(BROADBAND)) - bytes) / 1000));
    await tab.leave();
    await browser.browser.close();
  }
  scene.report("seconds", sorted(seconds).join(" "));
  scene.report("kB with every header", sorted(kilobytes).join(" "));
});

/** The page's own CPU time from each frame's start to the next's, in ms, by Chromium's trace. */
async function traceFrames(tab, ticks) {
  await tab.page.tracing.start({ categories: ["devtools.timeline"] });
  await new Promise((resolve) => setTimeout(resolve, (ticks * 1000) / 60));
  const { traceEvents } = JSON.parse(Buffer.from(await tab.page.tracing.stop()));
  const calls = traceEvents.filter(
    ({ name, tdur }) => tdur && ["FireAnimationFrame", "TimerFire"].includes(name),
  );
  const frames = [];
  let updates = [0];
  for (const { name, tdur } of calls.sort((a, b) => a.ts - b.ts)) {
    // Rollbacks happen in the updates between frames. A frame is charged with the costliest.
    if (name === "TimerFire") {
      updates.push(tdur);
    } else {
      frames.push((tdur + Math.max(...updates)) / 1000);
      updates = [0];
    }
  }
  return frames;
}

for (const rttMs of [200, 900]) {
  test(`a frame of a full arena, at ${rttMs} ms`, async (context) => {
    const { scene, hosting, setLink } = await makeNetwork(context);
    const server = await hosting.serve("--score-limit", 99);
    hosting.bot(server.invite, "--mode", "arena", "--count", 7);
    await waitFor(() => server.players().length === 7, "the bots");
    const tab = await (await launch(scene)).newTab(PHONE);
    await tab.page.goto(server.link.replace("#", "?name=Web&mode=arena&autoplay#"));
    await waitFor(() => server.players().length === 8, "the browser");
    await setLink({ rttMs });
    await traceFrames(tab, 480); // until the balls are out, and the compiler has caught up
    const frames = await traceFrames(tab, IS_FULL ? 1800 : 300);
    const figures = [50, 99, 100].map((percent) => percentile(frames, percent).toFixed(2));
    scene.report(
      `ms of ${frames.length} frames: median, 99th percentile, worst`,
      figures.join(" "),
    );
  });
}
