// Holds the figures on a page against report.json. It knows no page and no table by name, but for those of the timeline.
//
// A figure must be the wording of a number of the thing that it stands beside: in a table, of what the row names;
// elsewhere, of what the page is about.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./reports.mjs";

export const units = new Function(`${readFileSync(join(repository, "assets/js/units.js"))}; return units;`)();

/** Runs in a page, and lists each stretch of figures with its label and the names in its row. */
export function readFigures() {
  const page = document.querySelector(".page:not([hidden]) main");
  const texts = (node) => (node.nodeValue === null ? [...node.childNodes].flatMap(texts) : [node.nodeValue.trim()]);
  const rowOf = (element) => element.closest(".detail")?.previousElementSibling;
  const names = (row) =>
    [...(row?.cells ?? [])]
      .filter((cell) => cell.matches(".t"))
      .flatMap(texts)
      .filter(Boolean);
  const listedAs = (element) => {
    if (element.closest(".changes")) return ["Change to the set-up"];
    return element.closest(".dearest") ? [element.closest("li").querySelector("a").textContent] : [];
  };
  const found = [];
  for (const element of page.querySelectorAll(
    "td:not(.t), .value, .facts dd, .strip dd, .legend b, .stake b, .forecast",
  )) {
    if (!element.checkVisibility() || element.closest(".explore, .prose, time")) continue;
    const row = element.matches("td") ? element.parentElement : rowOf(element);
    const table = element.matches("td") ? element.closest("table") : null;
    found.push({
      text: texts(element).join(" "),
      table: table?.ariaLabel ?? "",
      label: (table?.rows[0].cells[element.cellIndex] ?? element.previousElementSibling)?.textContent.trim() ?? "",
      names: row ? names(row) : listedAs(element),
    });
  }
  for (const row of page.querySelectorAll(".shares li:not(.head)")) {
    if (!row.checkVisibility() || row.closest("[data-view=session], .explained")) continue;
    const [name, ...figures] = texts(row).filter(Boolean);
    found.push({ text: figures.join(" "), table: row.parentElement.ariaLabel, label: "", names: [name] });
  }
  return found;
}

/** Runs in a page, and gives the time and cost of each opened row beside the sums of its parts. */
export function readParts() {
  const value = (row, title) => {
    const column = [...row.closest("table").rows[0].cells].findIndex((cell) => cell.textContent === title);
    return Number(row.cells[column]?.dataset.v ?? 0);
  };
  const tables = document.querySelectorAll(".page:not([hidden]) table[aria-label^='Parts of']");
  return [...tables].flatMap((table) =>
    ["Cost", "Working time"].map((title) => ({
      name: `${title} of ${table.ariaLabel}`,
      whole: value(table.closest(".detail").previousElementSibling, title),
      sum: [...table.tBodies[0].rows].reduce((sum, row) => sum + value(row, title), 0),
    })),
  );
}

/** These tables divide sessions further than report.json does, so they are checked by their sums. */
const ofTheTimeline = /^(Rows of the timeline|Parts of|Unattributed work|Last events)/;

const isObject = (value) => typeof value === "object" && value !== null;
const sum = (counts) => Object.values(counts).reduce((a, b) => a + b, 0);
const dollars = (cost) => cost.recorded + cost.estimated;

/** What the usual labels stand for. Under any other, a figure may be any number of its subject. */
const fields = {
  Cost: (o) => o.cost && units.money(dollars(o.cost)),
  "Working time": (o) => units.duration(o.seconds ?? o.time?.aggregate_seconds),
  Tokens: (o) => o.tokens && units.compact(sum(o.tokens)),
  "Model calls": (o) => units.number(o.model_calls),
};

/** Every way to word the numbers of an object, and of those within it. */
function wordings(value, key, into, depth) {
  if (typeof value === "number") {
    const size = Math.abs(value);
    into.add(units.number(size)).add(units.compact(size)).add(units.money(size)).add(units.percent(size));
    into
      .add(size.toFixed(1))
      .add(units.percent(size).replace("%", ""))
      .add(`$${Number(size.toPrecision(4))}`);
    if (/^(share|low|high)$/.test(key)) into.add(units.number(100 * size)).add(`${units.number(100 * size)}%`);
    if (!/calls|count|tokens/.test(key)) into.add(units.duration(size));
  }
  if (!isObject(value) || (Array.isArray(value) && depth === 0)) return into;
  const derived = {
    dollars: "recorded" in value && dollars(value),
    tokens: "reasoning" in value && sum(value),
    hits: "reasoning" in value && (value.cache_read / (value.input + value.cache_read + value.cache_write) || 0),
    length: value.start && (Date.parse(value.end) - Date.parse(value.start)) / 1000,
  };
  const deeper = Array.isArray(value) ? depth - 1 : depth;
  for (const [name, part] of [...Object.entries(value), ...Object.entries(derived)]) wordings(part, name, into, deeper);
  return into;
}

const plain = (name) => name.toLowerCase().replace(/[\s_-]+/g, " ");

/** Lists the objects of a report under each name that a page may give them. */
function index(value, terms, byName = new Map(), key = "") {
  if (!isObject(value)) return byName;
  const names = [key, ...Object.values(value).filter((text) => typeof text === "string")];
  if (value.id && "title" in value) names.push(`Task ${value.id}: ${value.title}`, `Task ${value.id}`);
  if (value.hash) names.push(value.hash.slice(0, 8));
  if (value.kind && "share" in value && "tokens" in value)
    names.push(`source_${value.kind}`, `source_${value.kind}_${value.name}`, `Results of ${value.name}`);
  if (value.faults) names.push(value.where.session_title ?? "");
  if ("other_changes" in value) names.push("Change to the set-up");
  if (key === "overhead_code") names.push("Overhead");
  if (value.name === "") names.push("Unknown");
  if (value.task) names.push(`Task ${value.task} complete`);
  for (const name of Array.isArray(value) ? [] : names.flatMap((name) => [name, terms[name]?.[0] ?? name])) {
    if (!byName.has(plain(name))) byName.set(plain(name), new Set());
    byName.get(plain(name)).add(value);
  }
  for (const [name, part] of Object.entries(value)) index(part, terms, byName, Array.isArray(value) ? "" : name);
  return byName;
}

const figurePattern = /\d+[dhm] \d+[hms]|[\d.]+ m?s\b|<?\$[\d,.]*\d|\b\d[\d,]*(\.\d+)?([kMB]\b|%)?/g;

/** Returns a function that describes those of a page's figures which the report does not hold. */
export function figureChecker(json, terms) {
  const [project] = json.projects;
  const byName = index(json, terms);
  const known = new Map();
  const worded = (object, depth) => {
    if (!known.has(object)) known.set(object, []);
    known.get(object)[depth] ??= wordings(object, "", new Set(), depth);
    return known.get(object)[depth];
  };
  const shareOfWork = (o) => units.percent(o.seconds / project.time.aggregate_seconds);

  function holds({ label, names, table }, figure, subject) {
    const named = names.flatMap((name) => [...(byName.get(plain(name)) ?? [])]);
    if (table && named.length && fields[label]) return named.some((o) => fields[label](o) === figure);
    if (label === "Share" && named.some((o) => shareOfWork(o) === figure)) return true;
    if (table && named.length) return named.some((o) => worded(o, 0).has(figure));
    if (named.length) return named.some((o) => worded(o, 1).has(figure));
    return worded(subject, table ? 9 : 1).has(figure) || worded(json, 0).has(figure);
  }

  return (found, subject) =>
    found
      .filter(({ table, names }) => !ofTheTimeline.test(table) && names[0] !== "Other sources")
      .flatMap((place) => {
        const text = place.text.replace(/of 100 points|\d{4}-\d\d-\d\d \d\d:\d\d/g, "");
        const figures =
          /\d/.test(text) && !/^(Agent|Models|Branch|Work of|Charts|Dispatched by|Worked on)$/.test(place.label)
            ? text.match(figurePattern)
            : [];
        return (figures ?? [])
          .filter((figure) => !holds(place, figure, subject))
          .map((figure) => `${figure} under ${place.table} / ${place.label} / ${place.names}`);
      });
}
