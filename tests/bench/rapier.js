// Plays and times Rapier for rapier.c, as native.c does the other engines.
"use strict";
const readline = require("node:readline");
const RAPIER = require("@dimforge/rapier2d-deterministic-compat");

let scene;

class Run {
  constructor() {
    const { ColliderDesc, RigidBodyDesc, World } = RAPIER;
    this.world = new World({ x: 0, y: scene.gravity });
    this.world.numSolverIterations = scene.iterations;
    this.tick = 0;

    const { x, y } = scene.size;
    const corners = [
      { x: 0, y: 0 },
      { x, y: 0 },
      { x, y },
      { x: 0, y },
    ];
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
        def.lockRotations().setCanSleep(false).setCcdEnabled(true),
      );
      this.add(ColliderDesc.ball(scene.radius), body);
      return body.handle;
    });
  }

  add(collider, body) {
    collider.setRestitution(scene.restitution).setFriction(scene.friction);
    this.world.createCollider(collider, body);
  }

  kick() {
    if (this.tick % scene.kickTicks === 0) {
      const kicks = scene.kicks[this.tick / scene.kickTicks];
      this.balls.forEach((ball, i) => this.world.getRigidBody(ball).setLinvel(kicks[i], true));
    }
  }

  step() {
    this.world.step();
    this.tick++;
  }

  play(ticks) {
    for (let i = 0; i < ticks; i++) {
      this.kick();
      this.step();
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

  hasEscape() {
    return this.balls.some((ball) => {
      const { x, y } = this.world.getRigidBody(ball).translation();
      return !(x > 0 && y > 0 && x < scene.size.x && y < scene.size.y);
    });
  }

  timeWorstStep(count) {
    let worst = 0;
    for (let i = 0; i < count; i++) {
      this.kick();
      const start = process.hrtime.bigint();
      this.step();
      worst = Math.max(worst, Number(process.hrtime.bigint() - start));
    }
    return worst;
  }

  // Nanoseconds for one, of the tasks in contender.h. Rapier has no hash.
  time(task, count) {
    const actions = [() => this.play(1), this.rollBack, this.save, this.restore];
    if (task >= actions.length) {
      return task === actions.length ? 0 : this.timeWorstStep(count);
    }
    // A rollback takes it most of a millisecond, so a sample of them will do.
    const repeats = task === 0 ? count : Math.min(count, 50);
    this.save();
    const start = process.hrtime.bigint();
    for (let i = 0; i < repeats; i++) {
      actions[task].call(this);
    }
    return Number(process.hrtime.bigint() - start) / repeats;
  }
}

async function serve() {
  await RAPIER.init();
  let run = null;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    let request = JSON.parse(line);
    if (run === null) {
      scene = request;
      run = new Run();
      request = { task: 0, count: scene.warmUpTicks };
    }
    const ns = run.time(request.task, request.count);
    console.log(JSON.stringify({ ns, escaped: run.hasEscape(), bytes: run.snapshot.length }));
  }
}

serve();
