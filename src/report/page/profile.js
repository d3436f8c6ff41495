// Where the time went: a flame chart, and a table for each pass.

/** The boxes of the chart, as a tree. Threads add up in a pass, so parts are scaled to fit their whole. */
function flameTree({ split, tables }) {
  const box = (name, seconds, kind, parts = []) => ({ name, seconds, kind, parts: parts.filter((part) => part.seconds > 0) });
  const passes = tables.map(({ pass, seconds, rows }) =>
    box(pass ?? "outside any pass", seconds, "pass", rows.map((row) => box(withoutNamespaces(row.pattern), row.seconds, "rewrite"))));
  return box("the whole command", split.total, "whole", [
    box("passes", split.passes, "pass", passes),
    box("outside MLIR's passes", split.outside, "outside"),
    box("child processes", split.children, "child", split.programs.map(({ name, seconds }) => box(name, seconds, "child"))),
  ]);
}

function flameChart(profile) {
  const leastShare = 0.002;
  const tree = flameTree(profile);
  const chart = html("div", { class: "flame" });
  const show = (top) => chart.replaceChildren(...(top === tree ? [] : [label(tree)]), draw(top, 1, 1));
  function label(box) {
    const text = `${box.name}: ${box.seconds.toFixed(box.seconds < 1 ? 4 : 2)} s`;
    const button = html("button", { class: box.kind, title: text }, text);
    button.addEventListener("click", () => show(box));
    return button;
  }
  function draw(box, share, shareOfChart) {
    const whole = Math.max(box.seconds, box.parts.reduce((sum, part) => sum + part.seconds, 0));
    const shown = box.parts.filter((part) => (shareOfChart * part.seconds) / whole >= leastShare);
    return html("div", { style: `width: ${100 * share}%` }, label(box),
      html("div", { class: "parts" }, shown.map((part) => draw(part, part.seconds / whole, (shareOfChart * part.seconds) / whole))));
  }
  show(tree);
  return [chart, html("p", { class: "muted" }, "Width is time. Choose a box to widen it.")];
}

function profileTable(rows, most) {
  const cells = (tag, ...texts) => html("tr", {}, texts.map((text) => html(tag, {}, text)));
  return html("table", {},
    cells("th", "Pattern or fold", "Seconds", "Tries", "Rewrites", "Changed nothing"),
    rows.map((row) => cells("td",
      [row.pattern, html("div", { class: "bar", style: `width: ${(100 * row.seconds) / most}%` })],
      row.seconds.toFixed(4), number(row.tries), number(row.rewrites),
      row.unchanged > 0 && html("strong", { class: "warning" }, number(row.unchanged)))));
}

function profileCard(profile) {
  const { title, split, tables, notes } = profile;
  const most = tables.reduce((seconds, table) => Math.max(seconds, table.rows[0]?.seconds ?? 0), Number.MIN_VALUE);
  const passTable = ({ title, rows }) => [
    html("h3", { class: "sentence" }, title),
    rows.length > 0 && profileTable(rows.slice(0, MOST_ROWS), most),
    rows.length > MOST_ROWS &&
      html("details", {}, html("summary", {}, `${number(rows.length - MOST_ROWS)} more`), profileTable(rows.slice(MOST_ROWS), most)),
  ];
  return html("section", { class: "card profile" },
    html("h2", {}, "Where the time went"),
    split.total > 0 && [html("p", {}, title), flameChart(profile)],
    section("Worth a look", notes),
    tables.slice(0, MOST_ROWS).map(passTable),
    tables.length > MOST_ROWS &&
      html("details", {}, html("summary", {}, `${number(tables.length - MOST_ROWS)} more passes`), tables.slice(MOST_ROWS).map(passTable)));
}
