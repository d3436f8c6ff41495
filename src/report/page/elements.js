// What the parts of the page are built from. Text enters it as text nodes only.
"use strict";

const maker = (namespace) => (tag, attributes, ...children) => {
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
};
const html = maker("http://www.w3.org/1999/xhtml");
const svg = maker("http://www.w3.org/2000/svg");

const MOST_ROWS = 15;

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const withCommands = (line) =>
  line.split(/(mlir-fixpoint .*|--[a-z-]+)/).map((part, i) => (i % 2 ? html("code", {}, part) : part));

const section = (title, lines) =>
  lines.length > 0 && [html("h3", {}, title), html("ul", {}, lines.map((line) => html("li", { class: "sentence" }, line)))];

const foldedLists = (lists) =>
  Object.entries(lists).filter(([, items]) => items.length).map(([title, items]) =>
    html("details", {}, html("summary", {}, `${title} (${number(items.length)})`), html("pre", { class: "well" }, items.join("\n"))));

const withoutNamespaces = (name) => name.replace(/\b[a-z_]\w*::/g, "");

/** Widens a drawing's frame to all that it holds, which depends on the reader's fonts. */
function fitFrame(drawing) {
  const margin = 6;
  const { x, y, width, height } = drawing.getBBox();
  if (!width) return;
  drawing.setAttribute("viewBox", [x - margin, y - margin, width + 2 * margin, height + 2 * margin].join(" "));
  drawing.style.maxWidth = `${width + 2 * margin}px`;
}

