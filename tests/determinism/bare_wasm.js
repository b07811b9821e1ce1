// Drives the engine's own wasm, with no imports and no glue, through golden.c's "drop" scene:
// node bare_wasm.js carom-physics.wasm
// Structs are passed and returned through pointers, and the offsets here are those of physics.h.
"use strict";
const fs = require("node:fs");

const engine = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[2])));
const { memory, ...phys } = engine.exports;
let unused = memory.grow(16) * 65536;
const view = new DataView(memory.buffer);

function allocate(size) {
  const address = unused;
  unused += (size + 15) & ~15;
  return address;
}

function check(error) {
  if (error !== 0) {
    throw new Error(`PhysError ${error}`);
  }
}

function create(sizeOf, init, def) {
  const out = allocate(4);
  check(sizeOf(def, out));
  const size = view.getUint32(out, true);
  check(init(def, allocate(size), size, out));
  return view.getUint32(out, true);
}

const peg = allocate(60);
phys.phys_circle(peg, allocate(8), 2);
view.setFloat32(peg + 36, 0.5, true); // surface.restitution

const def = allocate(128);
phys.phys_scenery_def(def);
view.setUint32(def + 4, peg, true); // statics
view.setUint32(def + 8, 1, true); // static_count
const scenery = create(phys.phys_scenery_size, phys.phys_scenery_init, def);

phys.phys_world_def(def, scenery);
view.setFloat32(def + 8, -14, true); // settings.gravity.y
const world = create(phys.phys_world_size, phys.phys_world_init, def);

phys.phys_body_def(def);
view.setFloat32(def + 68, 4, true); // position.y
check(phys.phys_body_create(world, def, allocate(4)));

for (let tick = 0; tick < 300; tick++) {
  check(phys.phys_world_step(world, 1 / 60));
}
console.log("drop", BigInt.asUintN(64, phys.phys_world_hash(world)).toString(16).padStart(16, "0"));
