// Each package serves the page with nothing of the source or of the other packages.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const { launch } = require("./browser.js");
const { BUILD, Machine, Scene } = require("./programs.js");

test("an installed server serves its page, and the game has one too", async (context) => {
  const scene = new Scene(context);
  const machine = new Machine(scene);
  for (const component of ["server", "game"]) {
    machine.run("cmake", "--install", BUILD, "--component", component, "--prefix", component);
  }
  const program = scene.path("server/bin/carom-server");
  const server = machine.start(program, "--bind", "127.0.0.1", "--data-dir", "none");
  await server.waitUntil(() => server.lines().length === 2, "the link");
  const tab = await (await launch(scene)).open(server.lines()[1], "name=Web&autoplay&json");
  await tab.waitForTicks(60);
  assert.equal((await tab.leave()).desyncs, 0);
  assert.deepEqual(
    fs.readdirSync(scene.path("game/share/carom/web")),
    fs.readdirSync(path.join(BUILD, "web")),
  );
});
