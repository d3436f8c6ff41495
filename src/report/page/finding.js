// The card of one finding.

// More labels than this would overlap on the ring.
const MOST_NODES = 10;
const MOST_BARS = 8;
const LABEL_WIDTH = 18;
const LINE_HEIGHT = 16;

/** A pattern's name as short lines, broken between its words. */
function wrap(name) {
  const lines = [""];
  const words = withoutNamespaces(name).split(/(?<=[a-z0-9])(?=[A-Z])|(?<=[:<,._ ])/);
  for (const word of words.flatMap((w) => w.match(new RegExp(`.{1,${LABEL_WIDTH}}`, "gu")) ?? [])) {
    if (lines.at(-1).length + word.length > LABEL_WIDTH) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines;
}

/** The ring's nodes: each step of a short lap, or each pattern of a long one. */
function ringNodes(lap) {
  if (lap.length <= MOST_NODES) return lap.map((step, i) => ({ name: step.pattern, steps: [i] }));
  const byName = new Map();
  lap.forEach((step, i) => {
    if (!byName.has(step.pattern)) byName.set(step.pattern, { name: step.pattern, steps: [] });
    byName.get(step.pattern).steps.push(i);
  });
  const nodes = [...byName.values()];
  if (nodes.length > MOST_NODES) {
    const rest = nodes.splice(MOST_NODES - 1);
    nodes.push({ name: `${rest.length} more patterns`, steps: rest.flatMap((node) => node.steps) });
  }
  return nodes;
}

/** Returns the drawing, and a function that marks a step in it. */
function ring(lap, select) {
  const nodes = ringNodes(lap);
  const labels = nodes.map((node) => wrap(node.name));
  const tallest = LINE_HEIGHT * Math.max(...labels.map((lines) => lines.length));
  // Neighbours' labels stand one above the other, so the ring grows with them.
  const radius = Math.max(88, (nodes.length * tallest) / 4.2);
  const nodeRadius = 16;
  const turn = (2 * Math.PI) / nodes.length;
  const at = (angle, distance) => [distance * Math.sin(angle), -distance * Math.cos(angle)];
  // With an even count no node is at the top or bottom, where labels need most room.
  const angleOf = (i) => turn * (nodes.length % 2 ? i : i + 0.5);

  const arrows = nodes.map((_, i) => {
    const gap = (nodeRadius + 6) / radius;
    const [from, to] = [angleOf(i) + gap, angleOf(i + 1) - gap];
    const arc = `M${at(from, radius)} A${radius},${radius} 0 ${+(to - from > Math.PI)} 1 ${at(to, radius)}`;
    const transform = `translate(${at(to, radius)}) rotate(${(to * 180) / Math.PI})`;
    return [svg("path", { class: "arc", d: arc }), svg("path", { class: "tip", d: "M3,0 -7,-5 -7,5z", transform })];
  });

  const marks = nodes.map((node, i) => {
    const [cx, cy] = at(angleOf(i), radius);
    const [x, y] = at(angleOf(i), radius + nodeRadius + 8);
    const lines = labels[i];
    const side = Math.abs(x) < 1 ? "middle" : x > 0 ? "start" : "end";
    const top = y + 5 - LINE_HEIGHT * (lines.length - 1) * (0.5 - cy / radius / 2);
    const mark = svg("g", { class: "node" },
      svg("title", {}, `${node.name}: ${counted(node.steps.length, "step")}`),
      svg("circle", { cx, cy, r: nodeRadius }),
      svg("text", { class: "number", x: cx, y: cy + 5, "text-anchor": "middle" }, String(node.steps[0] + 1)),
      svg("text", { class: "label", "text-anchor": side }, lines.map((line, row) => svg("tspan", { x, y: top + LINE_HEIGHT * row }, line))));
    mark.addEventListener("click", () => select(node.steps[0]));
    return mark;
  });

  const drawing = svg("svg", { class: "ring fitted", viewBox: "-320 -220 640 440", role: "img", "aria-label": "The lap as a ring" },
    arrows, marks,
    svg("text", { class: "faint", "text-anchor": "middle", y: 4 }, counted(lap.length, "step")),
    lap.length > MOST_NODES && svg("text", { class: "faint", "text-anchor": "middle", y: 22 }, "by first use"));
  return [drawing, (step) => marks.forEach((mark, i) => mark.classList.toggle("current", nodes[i].steps.includes(step)))];
}

function stepDetail(step) {
  const shades = { "+": "added", "-": "removed" };
  const sides = ["before", "after"].filter((side) => step[side]);
  const diff = step.diff.split("\n").filter(Boolean);
  return [
    html("p", {}, html("strong", {}, step.title)),
    html("div", { class: "change" }, sides.map((side) => [html("span", { class: "muted" }, side), html("pre", { class: "well" }, step[side])])),
    diff.length
      ? html("div", { class: "diff" }, diff.map((line) => html("pre", { class: shades[line[0]] ?? "" }, line)))
      : html("p", { class: "muted" }, "No diff was recorded for this step."),
  ];
}

function lapRow({ lap, lapStart, lapEnd }) {
  let current = 0;
  const heading = html("h3", {});
  const detail = html("div", { class: "step", "aria-live": "polite" });
  const [drawing, markStep] = ring(lap, select);

  function select(step) {
    current = (step + lap.length) % lap.length;
    heading.textContent = `Step ${current + 1} of ${lap.length}`;
    detail.replaceChildren(...stepDetail(lap[current]));
    markStep(current);
  }

  function button(label, move) {
    const element = html("button", { type: "button" }, label);
    element.addEventListener("click", () => select(current + move));
    return element;
  }

  const row = html("div", { class: "row", tabindex: -1 },
    html("div", {}, html("h3", { class: "sentence" }, lapStart), drawing, html("p", { class: "lap-end sentence" }, lapEnd)),
    html("div", {}, html("div", { class: "controls" }, heading, button("Previous", -1), button("Next", 1)), detail));
  row.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && !event.altKey && !event.metaKey) select(current + move);
  });
  select(0);
  return row;
}

/** One count against steps. Ops and functions differ too much to share an axis. */
function plot(samples, key, title, height) {
  const [left, right, top, bottom] = [76, 510, 10, height - 24];
  const largest = (name) => samples.reduce((most, sample) => Math.max(most, sample[name]), 1);
  const [lastStep, most] = [largest("step"), largest(key)];
  const x = (sample) => left + ((right - left) * sample.step) / lastStep;
  const y = (value) => bottom - ((bottom - top) * value) / most;
  const label = (text, attributes) => svg("text", { class: "faint", "text-anchor": "end", ...attributes }, text);
  return [
    html("h3", {}, title),
    svg("svg", { class: `plot ${key}`, viewBox: `0 0 520 ${height}`, role: "img", "aria-label": `${title} against steps` },
      [0, most].map((value) => [
        svg("line", { class: "grid", x1: left, x2: right, y1: y(value), y2: y(value) }),
        label(number(value), { x: left - 8, y: y(value) + 4 }),
      ]),
      label("step 0", { x: left, y: height - 5, "text-anchor": "start" }),
      label(`step ${number(lastStep)}`, { x: right, y: height - 5 }),
      svg("polyline", { class: "curve", points: samples.map((sample) => `${x(sample)},${y(sample[key])}`).join(" ") }),
      samples.map((sample) => svg("circle", { class: "point", cx: x(sample), cy: y(sample[key]), r: 4 },
        svg("title", {}, `${number(sample[key])} at step ${number(sample.step)}`)))),
  ];
}

function bars(busiest) {
  const shown = busiest.slice(0, MOST_BARS);
  const most = Math.max(1, ...shown.map((entry) => entry.steps));
  return [
    html("h3", {}, "Busiest patterns"),
    shown.map(({ name, steps }) => [
      html("div", {}, name, html("span", { class: "muted" }, ` ${counted(steps, "step")}`)),
      html("div", { class: "bar", style: `width: ${(100 * steps) / most}%` }),
    ]),
  ];
}

const badge = ({ severity }) => html("span", { class: `badge ${severity}` }, severity);

function card(finding) {
  const { samples, busiest, lap, stack } = finding;
  const figures = [
    samples.length > 1 && [plot(samples, "ops", "Ops", 120), plot(samples, "functions", "Functions", 70)],
    !lap.length && !stack.length && busiest.length > 0 && bars(busiest),
  ].filter(Boolean);
  return html("article", { class: "card", id: finding.id },
    html("div", { class: "title" }, badge(finding), html("h2", {}, finding.title), html("code", {}, `${finding.kind} ${finding.id}`)),
    finding.blame && html("p", { class: "sentence" }, finding.blame),
    html("p", { class: "headline" }, finding.headline),
    html("p", { class: "muted" }, [finding.place, finding.context].filter(Boolean).join(", ")),
    finding.source && html("pre", { class: "well" }, finding.source),
    lap.length > 0 && lapRow(finding),
    stack.length > 0 && html("div", { class: "row" },
      html("div", {}, html("h3", {}, "Where it was, innermost call first"), html("pre", { class: "well stack" }, stack.join("\n")))),
    html("div", { class: "row" },
      figures.length > 0 && html("div", {}, figures),
      html("div", {}, section("Notes", finding.notes), section("What to do next", finding.advice.map(withCommands)),
        html("div", { class: "lists" }, foldedLists(finding.lists)))));
}

