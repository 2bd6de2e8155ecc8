// Reports whose every text tries to become markup, and reports with little in them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, assertFits, assertPainted, crawl, openAll } from "./checks.mjs";
import { drawn, generate, go, newFolder, newTab, octimings, on, reportAt, serve, visit } from "./harness.mjs";

const text = `"'></script><img src=x onerror=alert(1)>__f__{a|b}`;
const dir = newFolder();
const shop = join(dir, `shop ${text.replaceAll("/", "")}`);
const git = (cwd, ...args) => execFileSync("git", args, { cwd, stdio: "pipe" });
Object.assign(process.env, {
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
  GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z",
});
git(dir, "init", "--initial-branch", "<img/src=x/onerror=alert(1)>", shop);
go("run", "./generate/internal/site/testdata/hostile", dir, text);
git(shop, "add", ".");
git(shop, "commit", "--message", text);

const database = ["--db", join(dir, "opencode.db")];
const baseline = generate(
  "baseline.json",
  ...database,
  "--all",
  "--json",
  "--until",
  "2026-12-07",
  "--milestone",
  text,
);
const flags = [...database, "--all", "--details", "--milestone", text, "--baseline", baseline];

/** Walks each chart by keyboard, so that its tooltips and panels are built, and returns what the tooltips said. */
async function exercise(tab) {
  let said = "";
  for (const chart of await on(tab, "[data-view] [tabindex='0']:is([role=application], [role=tree]):visible").all()) {
    for (const key of ["ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown"]) {
      await chart.press(key);
      said += await tab.evaluate(() => document.getElementById("tooltip")?.textContent ?? "");
    }
    await chart.hover();
  }
  return said;
}

const assertInert = async (tab) =>
  assert.equal(
    await tab.locator("img, [onerror], a[href^='javascript:'], main script:not([type])").count(),
    0,
    tab.url(),
  );

for (const [form, path] of [
  ["a folder", generate("site", ...flags)],
  ["one file", generate("report.html", ...flags, "--format", "html")],
]) {
  test(`in ${form}, hostile text stays text, and long titles fit`, async (t) => {
    const report = reportAt(path);
    // Without the policy, so that this tests the pages themselves.
    const tab = await newTab(t, report, { bypassCSP: true, viewport: { width: 390, height: 800 } });
    let tooltips = "";
    await crawl(tab, report, async () => {
      await openAll(tab);
      tooltips += await exercise(tab);
      for (const search of await on(tab, ".search input").all()) await search.fill("onerror");
      assert.ok(
        (await on(tab, "main").innerText()).includes("<img src=x onerror=alert(1)>") || tab.url().includes("bare"),
        tab.url(),
      );
      await assertInert(tab);
      await assertFits(tab);
    });
    assert.ok(tooltips.includes("<img src=x onerror=alert(1)>"));

    await visit(
      tab,
      report.pages.find((url) => /shop.*sessions/.test(url)),
    );
    await on(tab, "td a").nth(1).click();
    await on(tab, "[data-session] [data-ready]").waitFor();
    await exercise(tab);
    assert.ok((await on(tab, "[aria-label='Last events']").innerText()).includes("<img src=x onerror=alert(1)>"));
    await assertInert(tab);
    await assertFits(tab);
  });

  test(`in ${form}, the index leads to a project with no plans or prices, which says so`, async (t) => {
    const report = reportAt(path);
    const tab = await newTab(t, report);
    await visit(tab, report.at("index"));
    await assertAccessible(tab);
    await on(tab, "td a").getByText("bare").click();
    await on(tab, ".value").getByText("unpriced").waitFor();
    await drawn(tab);
    assert.match(await on(tab, "main").innerText(), /No plans.*No subagent was dispatched/s);
    assert.doesNotMatch(await on(tab, "main").innerText(), /\$0\.00/);
    await on(tab, ".brand a").getByText("Projects").click();
    await on(tab, "h1").getByText("Projects").waitFor();
  });
}

test("hostile text stays text in a task's explanation, a source and a commit", async (t) => {
  const report = reportAt(generate("site", ...database, shop, "--details"));
  const tab = await newTab(t, report, { bypassCSP: true, viewport: { width: 390, height: 800 } });
  const shows = async (selector) => {
    assert.ok((await on(tab, selector).first().innerText()).includes("<img src=x onerror=alert(1)>"), selector);
    await assertInert(tab);
    await assertFits(tab);
  };
  await visit(tab, `${report.pages.find((url) => url.includes("/plan-"))}#task-1`);
  await shows(".target .explained");
  await visit(tab, `${report.at("flame")}#?layout=source&find=onerror`);
  assert.match(await on(tab, ".flame-matched").innerText(), /of all cost/);
  await exercise(tab);
  await assertInert(tab);

  const ranged = reportAt(generate("site", ...database, shop, "--commits", "HEAD"));
  const other = await newTab(t, ranged, { bypassCSP: true });
  await visit(other, ranged.at("commits"));
  assert.match(await on(other, ".heading").innerText(), /Only commits HEAD/);
  const commit = await on(other, "[aria-label=Commits] tbody tr").innerText();
  assert.match(commit, /<img src=x onerror=alert\(1\)>.*no recorded work/s);
  assert.doesNotMatch(commit, /\$/);
  await assertInert(other);
});

test("a project with plans and no sessions explains every page", async (t) => {
  const report = reportAt(generate("site", ...database, join(dir, "unstarted")));
  const tab = await newTab(t, report);
  await crawl(tab, report, async () => {
    const main = await on(tab, "main").innerText();
    assert.match(main, /No sessions|No commits|no record|How each figure is made/i);
    assert.doesNotMatch(main, /0\.0%/);
  });
});

test("the URL's state cannot break a page", async (t) => {
  const report = reportAt(generate("site", ...database, shop));
  const tab = await newTab(t, report, { bypassCSP: true });
  const keys = ["bars.metric", "bars.stack", "bars.order", "bars.group", "tasks.sort", "tasks.q", "tasks.all"];
  for (const value of [text, "length", "-1"]) {
    await visit(tab, `${report.at("cost")}#%zz?${new URLSearchParams(keys.map((key) => [key, value]))}`);
    await assertPainted(tab);
    await assertInert(tab);
  }
});

test("the index of milestones draws its trends and leads to each", async (t) => {
  const [remote, pages] = [newFolder(), newFolder()];
  git(remote, "init", "--bare");
  git(shop, "remote", "add", "origin", remote);
  octimings(shop, "publish", "--yes", ...database, "--milestone", text, "--until", "2026-12-07");
  octimings(shop, "publish", "--yes", ...database, "--milestone", "second");
  git(pages, "clone", "--branch", "gh-pages", remote, ".");

  const report = reportAt(pages, await serve(pages));
  for (const colorScheme of ["light", "dark"]) {
    const tab = await newTab(t, report, { colorScheme });
    await visit(tab, `${report.base}index.html`);
    assert.equal(await on(tab, "[data-view=bars]").count(), 3);
    assert.match(await on(tab, "h1").innerText(), /^Milestones of shop/);
    await on(tab, ".chart").first().press("End");
    assert.match(await tab.locator("#tooltip").innerText(), /Done\s+1 of 3/);
    await assertPainted(tab);
    assert.ok((await exercise(tab)).includes("<img src=x onerror=alert(1)>"));
    await assertInert(tab);
    await assertAccessible(tab);
    await on(tab, "td a").first().click();
    await on(tab, ".badge").getByText("second").waitFor();
    // The plan alone would give the progress above. Only the recorded work gives sessions and a cost.
    assert.match(await on(tab, "main").innerText(), /4 sessions.*\$10\.00/s);
  }
});
