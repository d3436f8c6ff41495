// The page as a whole, from the data that html.c wrote.

const index = (findings) =>
  html("nav", { class: "card" }, findings.map((finding) =>
    html("p", {}, badge(finding), " ", html("a", { href: `#${finding.id}` }, finding.headline), html("span", { class: "muted" }, ` ${finding.kind}`))));

/** A line that starts with a space is about one finding, and starts with its id. */
function summaryLine(line) {
  const [, id, rest] = line.match(/^ +([0-9a-f]{16})(.*)/) ?? [];
  if (id) return html("p", { class: "entry" }, html("a", { href: `#${id}` }, html("code", {}, id)), rest);
  return html("p", { class: line.startsWith(" ") ? "entry" : "sentence" }, line);
}

function coverageTable(sets) {
  const cells = (tag, ...texts) => html("tr", {}, texts.map((text) => html(tag, {}, text)));
  const share = ([fired, all]) =>
    all > 0 && [`${number(fired)} of ${number(all)}`, html("div", { class: "track" }, html("div", { class: "bar", style: `width: ${(100 * fired) / all}%` }))];
  const name = ({ pass, pipeline, neverFired }) =>
    html("details", {}, html("summary", {}, pass),
      html("pre", { class: "well" }, [pipeline ?? pass, neverFired.length > 0 && "\nNever fired:", ...neverFired].filter(Boolean).join("\n")));
  return html("table", {},
    cells("th", "Pass", "The project's", "MLIR's", "Programs"),
    sets.map((set) => cells("td",
      [name(set), set.cause && html("div", { class: "warning" }, `Not searched: ${set.cause}`)],
      share(set.own), share(set.upstream), number(set.programs))));
}

const coverageCard = (sets) =>
  html("section", { class: "card profile coverage" },
    html("h2", {}, "Patterns and folds that fired"),
    html("p", { class: "muted" }, "One row for each pattern set, the least covered first. Nothing is known of a pattern that never fired."),
    coverageTable(sets.slice(0, MOST_ROWS)),
    sets.length > MOST_ROWS &&
      html("details", {}, html("summary", {}, `${number(sets.length - MOST_ROWS)} more`), coverageTable(sets.slice(MOST_ROWS))));

const report = JSON.parse(document.getElementById("data").textContent);
const unchecked = foldedLists(report.unchecked);
const isSweep = report.sweep.length > 0;
const needsIndex = report.findings.length > 1 && !report.findings.every(({ id }) => report.sweep.some((line) => line.includes(id)));
document.title = `mlir-fixpoint: ${report.summary}`;
document.querySelector("main").replaceWith(html("main", {},
  html("h1", {}, document.title),
  report.coverage.length > 0 && coverageCard(report.coverage),
  isSweep && html("section", { class: "card summary" }, report.sweep.map(summaryLine), unchecked),
  report.feeds.length > 0 && feedCard(report),
  needsIndex && index(report.findings),
  report.findings.map(card),
  (report.profile.tables.length > 0 || report.profile.split.total > 0) && profileCard(report.profile),
  report.gaps.length > 0 && html("section", { class: "card" }, html("h2", {}, "Not checked"), report.gaps.map(summaryLine), unchecked)));
document.querySelectorAll(".fitted").forEach(fitFrame);
