// Times Rapier on the scene on stdin, as measure.c times the other engines, and prints nanoseconds.
"use strict";
const fs = require("node:fs");
const RAPIER = require("@dimforge/rapier2d-deterministic-compat");

const scene = JSON.parse(fs.readFileSync(0, "utf8"));

class Run {
  constructor(iterations) {
    const { ColliderDesc, RigidBodyDesc, World } = RAPIER;
    this.world = new World({ x: 0, y: scene.gravity });
    this.world.numSolverIterations = iterations;
    this.tick = 0;
    this.escaped = false;

    const { x, y } = scene.size;
    const corners = [{ x: 0, y: 0 }, { x, y: 0 }, { x, y }, { x: 0, y }];
    corners.forEach((corner, i) => this.add(ColliderDesc.segment(corner, corners[(i + 1) % 4])));
    for (const { center, angle } of scene.obstacles) {
      const shape = scene.hasPegs
        ? ColliderDesc.ball(scene.radius)
        : ColliderDesc.cuboid(scene.boxHalf.x, scene.boxHalf.y).setRotation(angle);
      this.add(shape.setTranslation(center.x, center.y));
    }
    this.balls = scene.balls.map((start) => {
      const def = RigidBodyDesc.dynamic().setTranslation(start.x, start.y);
      const body = this.world.createRigidBody(
        def.lockRotations().setCanSleep(false).setCcdEnabled(true));
      this.add(ColliderDesc.ball(scene.radius), body);
      return body.handle;
    });
  }

  add(collider, body) {
    collider.setRestitution(scene.restitution).setFriction(scene.friction);
    this.world.createCollider(collider, body);
  }

  play(ticks) {
    for (const end = this.tick + ticks; this.tick < end; this.tick++) {
      if (this.tick % scene.kickTicks === 0) {
        const kicks = scene.kicks[this.tick / scene.kickTicks];
        this.balls.forEach((ball, i) => this.world.getRigidBody(ball).setLinvel(kicks[i], true));
      }
      this.world.step();
    }
  }

  restore() {
    this.world.free();
    this.world = RAPIER.World.restoreSnapshot(this.snapshot);
  }

  save() {
    this.snapshot = this.world.takeSnapshot();
  }

  rollBack() {
    this.restore();
    for (let i = 0; i < scene.rollbackTicks; i++) {
      this.play(1);
      this.save();
    }
  }

  // The median time of one call, over rounds of `count` calls.
  time(count, action) {
    const times = Array.from({ length: scene.rounds }, () => {
      const start = process.hrtime.bigint();
      for (let i = 0; i < count; i++) {
        action();
      }
      const each = Number(process.hrtime.bigint() - start) / count;
      this.escaped ||= this.balls.some((ball) => {
        const { x, y } = this.world.getRigidBody(ball).translation();
        return !(x > 0 && y > 0 && x < scene.size.x && y < scene.size.y);
      });
      return each;
    });
    return times.sort((a, b) => a - b)[times.length >> 1];
  }
}

function timeSteps(iterations) {
  const run = new Run(iterations);
  run.play(scene.warmUpTicks);
  return { run, iterations, step: run.time(scene.ticks, () => run.play(1)) };
}

RAPIER.init().then(() => {
  // The default, and the least that it allows.
  const [{ run, iterations, step }] = [4, 1].map(timeSteps)
    .sort((a, b) => a.run.escaped - b.run.escaped || a.step - b.step);
  run.save();
  const rollbacks = Math.min(Math.floor(scene.ticks / scene.rollbackTicks), 150);
  const rollback = run.time(rollbacks, () => run.rollBack());
  const snapshot = run.time(16, () => run.save());
  const restore = run.time(16, () => run.restore());
  const { escaped, snapshot: { length: bytes } } = run;
  console.log(JSON.stringify({ escaped, iterations, step, rollback, snapshot, restore, bytes }));
});
