// Feeds the exports to the programs they are meant for: the demo's, and those of reports with hostile names.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = (path) => new URL(path, import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "octimings-consumers-"));
let browser;

before(async () => {
  const go = (...args) => execFileSync("go", args, { cwd: here("../.."), encoding: "utf8" });
  go("test", "./generate/internal/export", "-count=1", "-run=TestHostileText", `-keep=${folder}`);
  const octimings = join(folder, "octimings");
  go("build", "-o", octimings, "./cmd/octimings");
  for (const [format, file] of Object.entries({
    markdown: "comment.md",
    prometheus: "metrics.prom",
    trace: "trace.json",
  })) {
    for (const level of ["details", "redact"]) {
      execFileSync(octimings, [
        "--demo",
        "--quiet",
        `--${level}`,
        "-f",
        format,
        "-o",
        join(folder, `demo-${level}-${file}`),
      ]);
    }
    // A single plan is drawn task by task.
    const { plans } = JSON.parse(execFileSync(octimings, ["--demo", "--json"], { maxBuffer: 1 << 26 })).projects[0];
    const { path } = plans.find((plan) => plan.model_calls > 0);
    execFileSync(octimings, [
      "--demo",
      "--quiet",
      "--plan",
      path,
      "-f",
      format,
      "-o",
      join(folder, `demo-plan-${file}`),
    ]);
  }
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Lists the names and contents of the exports whose names end in suffix. */
function exported(suffix) {
  const names = readdirSync(folder).filter((name) => name.endsWith(suffix));
  assert.ok(names.length > 30, `only ${names.length} files end in ${suffix}`);
  return names.map((name) => [name, readFileSync(join(folder, name), "utf8")]);
}

async function offlinePage() {
  return (await browser.newContext({ offline: true })).newPage();
}

test("promtool accepts the metrics without a remark", () => {
  for (const [name, input] of exported(".prom")) {
    const { status, stdout, stderr, error } = spawnSync("promtool", ["check", "metrics"], { input, encoding: "utf8" });
    assert.ifError(error);
    assert.deepEqual({ status, said: stdout + stderr }, { status: 0, said: "" }, name);
  }
});

test("Mermaid draws every bar with its label", async () => {
  const page = await offlinePage();
  await page.addScriptTag({ path: fileURLToPath(here("node_modules/mermaid/dist/mermaid.min.js")) });
  for (const [name, markdown] of exported(".md")) {
    const diagram = markdown.match(/^```mermaid\n(.*?)^```$/ms)?.[1] ?? assert.fail(`${name} has no diagram`);
    const written = [...diagram.matchAll(/^ {2}(.+) :.*\ds$/gm)].map((match) => match[1]);
    const drawn = await page.evaluate(async (source) => {
      await window.mermaid.parse(source);
      const { svg } = await window.mermaid.render("diagram", source);
      const labels = new DOMParser().parseFromString(svg, "text/html").querySelectorAll("text[class*=taskText]");
      return [...labels].map((label) => label.textContent.trim());
    }, diagram);
    assert.ok(written.length > 0, name);
    assert.deepEqual(drawn.sort(), written.sort(), name);
  }
});

test("speedscope imports every thread at its length", async () => {
  const page = await offlinePage();
  const complaints = [];
  page.on("console", (message) => ["warning", "error"].includes(message.type()) && complaints.push(message.text()));
  page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  for (const [name, trace] of exported("trace.json")) {
    await page.goto(here("node_modules/speedscope/dist/release/index.html").href);
    await page.setInputFiles("input[type=file]", join(folder, name));
    await page.waitForFunction((file) => document.title.includes(file), name);
    // Saving shows what speedscope made of the trace.
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export").click()]);
    const { profiles } = JSON.parse(readFileSync(await download.path(), "utf8"));
    // It joins neighbours of one name, so compare each thread's total, which a badly nested span would change.
    const imported = profiles.map(({ events }) =>
      events.reduce((sum, { type, at }) => sum + (type === "O" ? -at : at), 0),
    );
    const written = new Map();
    for (const { tid, dur } of JSON.parse(trace).traceEvents) {
      if (dur) written.set(tid, (written.get(tid) ?? 0) + dur);
    }
    assert.deepEqual(imported.sort(), [...written.values()].sort(), name);
    // Drawing without a graphics card brings warnings that are not about the trace.
    assert.deepEqual(
      complaints.filter((text) => !/WebGL|GL Driver/.test(text)),
      [],
      name,
    );
  }
});
