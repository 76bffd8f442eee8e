// Building the page. Strings only ever become text nodes, so no name or reply can be markup.

export const byId = (id) => document.getElementById(id);

/** `el("p.note.dim", "text", child)`. Children that are null, false or empty are left out. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.className = classes.join(" ");
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

export const chip = (text, tone = "") => el(`span.chip.${tone}`, text);

export const meter = (share, tone = "") => styled(el(`span.meter.${tone}`), { share });

const shown = new WeakMap();

/** Rebuilds a node's children only when `state`, which is compared as JSON, has changed. */
export function fill(node, state, build) {
  const signature = JSON.stringify(state);
  if (shown.get(node) === signature) return;
  shown.set(node, signature);
  node.replaceChildren(...build().filter(Boolean));
}

const rowsOf = new WeakMap();

/** Keeps each item's row while it is listed, and with it any selection, focus or open detail. */
export function fillList(list, items, keyOf, update) {
  const before = rowsOf.get(list) ?? new Map();
  const rows = new Map(items.map((item) => [keyOf(item), before.get(keyOf(item)) ?? el("li")]));
  rowsOf.set(list, rows);
  for (const [key, row] of before) if (!rows.has(key)) row.remove();
  let next = list.firstChild;
  for (const item of items) {
    const row = rows.get(keyOf(item));
    if (row === next) next = row.nextSibling;
    else list.insertBefore(row, next);
    update(row, item);
  }
}
