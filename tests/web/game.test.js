// A game's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  KONANE,
  PHONE,
  nativePicture,
  open,
  qleap,
  run,
  shows,
  started,
  url,
  visitor,
  write,
} from "./harness.js";

/** The board, without the robot beside it, who moves by himself. */
const BOARD = [0, 0, 380, 256];
const TITLE = [0, 0, 512, 60];
const GAME = "some/deep/path/";

qleap("web", KONANE, "--out", GAME);
const title = nativePicture("title.png", "wait 500", KONANE);
const steps =
  "wait 500; press 0; wait 50; press SPACE; wait 100; press DOWN; wait 50; press SPACE; wait 100";
const played = nativePicture("played.png", steps, KONANE);

/** Starts a game for two, and lifts a stone. */
async function play(page, press) {
  await shows(page, title, TITLE);
  for (const key of ["0", "Space", "ArrowDown", "Space"]) {
    await run(page, 60);
    await press(key);
  }
  await shows(page, played, BOARD);
}

test("Könane is played by keys, and its sound starts with the first", async () => {
  const page = await open(await visitor(), GAME);
  assert.equal(await page.evaluate(() => window.player.sound.rate), null);
  await play(page, (key) => page.keyboard.press(key));
  const rate = await page.evaluate(() => window.player.sound.rate);
  assert.ok(
    [44_100, 48_000].some((it) => Math.abs(rate / it - 1) < 0.006),
    String(rate),
  );
  await page.getByRole("button", { name: "Mute" }).click();
  assert.equal(await page.evaluate(() => window.player.sound.rate), null);
});

test("Könane is played by touch", async () => {
  const page = await open(await visitor(PHONE), GAME);
  const keyboard = page.getByRole("button", { name: "On-screen keyboard" });
  await play(page, async (key) => {
    if (key === "Space") return page.getByRole("button", { name: "FIRE" }).tap();
    if (key === "ArrowDown") return page.locator("#stick").tap({ position: { x: 68, y: 125 } });
    await keyboard.tap();
    await page.getByRole("button", { name: key, exact: true }).tap();
    await keyboard.tap();
  });
});

test("Könane is played by gamepad, in a frame of another origin, which it fills", async () => {
  write("host/index.html", `<iframe src="${url(GAME)}" width="960" height="650"></iframe>`);
  const context = await visitor();
  await context.addInitScript(() => (navigator.getGamepads = () => [null, window.pad ?? null]));
  const page = await context.newPage();
  await page.goto(url("host/", "localhost"));
  const frame = await started(page.frames()[1]);
  assert.deepEqual(
    await frame.locator("#picture").evaluate((it) => [it.clientWidth, it.clientHeight]),
    [960, 650],
  );
  await frame.click("#picture");
  await play(frame, async (key) => {
    if (key === "0") return page.keyboard.press(key);
    const pad =
      key === "Space"
        ? { axes: [], buttons: [{ pressed: true }] }
        : { axes: [0, 0.9], buttons: [] };
    await frame.evaluate(async (pad) => {
      window.pad = pad;
      for (let turn = 0; turn < 2; turn++) await new Promise(requestAnimationFrame);
      window.pad = null;
    }, pad);
  });
});

test("every frame has the hash that the native build gives it for the same keys", async () => {
  const moves = {
    420: ["1"],
    450: [],
    480: ["SPACE"],
    510: [],
    600: ["SPACE"],
    // A page lifts a key only when the guest has looked at it, and a new board takes time to draw.
    660: [],
    700: ["RIGHT"],
    730: [],
  };
  let [script, last] = ["", 0];
  for (const [frame, keys] of Object.entries(moves)) {
    script += `wait ${frame - last}\n${keys.length ? `hold ${keys}` : "release"}\n`;
    last = frame;
  }
  write("keys.script", `${script}wait ${900 - last}\n`);
  const native = qleap("--headless", KONANE, "--script", "keys.script", "--hashes", "-")
    .trim()
    .split("\n");

  const page = await open(await visitor(), GAME);
  const hashes = await page.evaluate(async (moves) => {
    const { Ql, fetchBytes } = await import("./ql.js");
    const [ql, hashes] = [await Ql.load(), []];
    ql.ask("give", { name: "game" }, await fetchBytes("game.qlstate"));
    ql.ask("open", { wishes: { clock: "1984-01-12" }, rewinds: false });
    for (let frame = 0, hash = ""; frame < 900; frame++) {
      if (moves[frame]) ql.ask("others", { pads: [], keys: moves[frame] });
      ql.ask("frame", { now: 0, motion: "play", rate: null });
      const rgb = ql.ask("picture", {}).bytes.filter((_, index) => index % 4 !== 3);
      if (rgb.length > 0) {
        const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", rgb));
        hash = [...digest].map((it) => it.toString(16).padStart(2, "0")).join("");
      }
      hashes.push(`${frame + 1} ${hash}`);
    }
    return hashes;
  }, moves);
  assert.deepEqual(
    hashes,
    native.filter((it) => /^\d+ \w{64}$/.test(it)),
  );
  assert.ok(new Set(hashes.map((it) => it.split(" ")[1])).size > 30);
});

for (const hertz of [60, 144]) {
  test(`frames keep the QL's rate on a display of ${hertz} Hz, and time in hiding is not made up`, async () => {
    const context = await visitor();
    await context.addInitScript(() => {
      window.time = 0;
      performance.now = () => (window.time += 0.01);
      window.requestAnimationFrame = (turn) => (window.turn = turn);
    });
    const page = await open(context, GAME);
    const counts = await page.evaluate((hertz) => {
      const frames = () => window.player.ql.ask("news", { now: 0 }).value.frames;
      const pass = (seconds) => {
        const [start, before] = [window.time, frames()];
        for (let turn = 1; turn <= seconds * hertz; turn++) {
          window.time = Math.max(window.time, start + (turn * 1000) / hertz);
          window.turn();
        }
        return frames() - before;
      };
      pass(2);
      const steady = pass(50);
      window.time += 60_000;
      return [steady, pass(1)];
    }, hertz);
    assert.ok(Math.abs(counts[0] - 2504) <= 1 && Math.abs(counts[1] - 50) <= 2, String(counts));
  });
}

test("what a game saves survives a reload, and its title is only text", async () => {
  const boot =
    "1 OPEN#3,flp1_runs:INPUT#3,n:CLOSE#3:OPEN_OVER#3,flp1_runs:PRINT#3,n+1:CLOSE#3:CLS:PRINT n\n";
  const markup = `</title><img src=x>&amp;"{{roms}}`;
  write("counter/boot", boot);
  const pictures = [2, 1].map((runs) => {
    write("counter/runs", `${runs}\n`);
    return nativePicture(`${runs}.png`, "wait 300", "counter");
  });
  qleap("web", "counter", "--out", "counter-site", "--title", markup);
  const page = await open(await visitor(), "counter-site/");
  assert.equal(await page.title(), markup);
  await shows(page, pictures[1], [256, 0, 256, 20]);
  await run(page, 50);
  await page.reload();
  await shows(await started(page), pictures[0], [256, 0, 256, 20]);
});
