// Starts real programs for a test, in its scratch folder, and ends whatever it started.
"use strict";
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

const BUILD = path.resolve(__dirname, "../../build");
const IS_FULL = process.env.CAROM_FULL === "1";

// Browsers and routers' daemons talk to whatever network they find.
if (process.env.CAROM_SEALED !== "1") throw new Error("run these with ./run test --web");

/** Returns the condition's first true value. */
async function waitFor(condition, what, patienceS = 30) {
  for (const deadline = performance.now() + patienceS * 1000; ; await sleep(10)) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
  }
}

class Program {
  constructor(command, options) {
    this.out = this.log = "";
    this.process = spawn(command[0], command.slice(1).map(String), options);
    this.process.stdout.setEncoding("utf8").on("data", (text) => (this.out += text));
    this.process.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    this.ended = new Promise((resolve) => this.process.on("close", resolve));
    this.ended.then(() => (this.hasEnded = true));
  }

  lines() {
    return this.out.split("\n").slice(0, -1);
  }

  /** Gives up at once if the program ends. */
  async waitUntil(condition, what) {
    await waitFor(() => condition() || this.hasEnded, what).catch(() => {});
    if (!condition()) throw new Error(`gave up waiting for ${what} in:\n${this.log}`);
  }

  waitForLog(text) {
    return this.waitUntil(() => this.log.includes(text), `"${text}"`);
  }

  async stop(signal = "SIGTERM") {
    this.process.kill(signal);
    await this.ended;
    return this;
  }

  /** Stops it, and returns the JSON that it printed. */
  async report() {
    return JSON.parse((await this.stop()).out);
  }
}

/** What one test has started. Its clean-ups run in the opposite order. */
class Scene {
  constructor(test) {
    this.test = test;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "carom-web-"));
    this.cleanUps = [() => fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 })];
    this.environment = { PATH: process.env.PATH, HOME: this.folder, LC_ALL: "C.UTF-8" };
    test.after(async () => {
      for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
    });
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
    return this.path(name);
  }

  /** A figure that is reported, and not judged: timings depend on the machine. */
  report(what, value) {
    this.test.diagnostic(`${what}: ${value}`);
  }
}

/** A network namespace. With no `pid`, it is the sealed one that the tests and the browser are in. */
class Machine {
  constructor(scene, pid) {
    this.scene = scene;
    this.pid = pid ?? process.pid;
    this.prefix = pid ? ["nsenter", `--net=/proc/${pid}/ns/net`] : [];
  }

  static async create(scene) {
    const holder = new Machine(scene).start(
      "unshare",
      "--net",
      "sh",
      "-c",
      "echo; exec sleep 3600",
    );
    await waitFor(() => holder.out, "a namespace");
    const machine = new Machine(scene, holder.process.pid);
    machine.ip("link set lo up");
    return machine;
  }

  command(program, words) {
    return [
      ...this.prefix,
      program.startsWith("carom") ? path.join(BUILD, "bin", program) : program,
      ...words,
    ];
  }

  start(program, ...words) {
    const { folder, environment, cleanUps } = this.scene;
    const started = new Program(this.command(program, words), { cwd: folder, env: environment });
    cleanUps.push(() => started.stop("SIGKILL"));
    return started;
  }

  run(program, ...words) {
    const [first, ...rest] = this.command(program, words);
    const { folder, environment } = this.scene;
    return execFileSync(first, rest.map(String), {
      cwd: folder,
      env: environment,
      stdio: "pipe",
    }).toString();
  }

  ip(...commands) {
    for (const command of commands) this.run("ip", ...command.split(" "));
  }

  async serve(...flags) {
    const server = this.start("carom-server", "--data-dir", "data", ...flags);
    await server.waitUntil(() => server.lines().length === 2, "the link");
    [server.invite, server.link] = server.lines();
    server.admin = (...words) => this.run("carom-server", "admin", ...words, "--data-dir", "data");
    server.players = () => JSON.parse(server.admin("players", "--json"));
    return server;
  }

  bot(address, ...flags) {
    return this.start("carom-bot", address, "--json", "--name", "Native", ...flags);
  }
}

module.exports = { BUILD, IS_FULL, Machine, Scene, sleep, waitFor };
