// Where each advisor and voice stands, by dimension, and how it has moved in this game.

import { byId, chip, el, fill, fillList, meter } from "./dom.js";
import { plot } from "./plot.js";
import { spaced } from "./words.js";

const ROLES = ["crisis", "strategic", "economic", "coach", "caster", "narrator"];
const DIMENSIONS = ["latency", "quality", "outcome"];
const TONES = { QUALIFIED: "good", BORDERLINE: "warn", EXCLUDED: "bad" };

export function drawTrust(game, loop) {
  const histories = new Map();
  for (const entry of game.all("Trust").upTo(loop)) {
    const { name, role, source, fingerprint } = entry.subject;
    const key = JSON.stringify([ROLES.indexOf(role), name, source]);
    const before = histories.get(key) ?? [];
    const edited = before[0]?.subject.fingerprint !== fingerprint; // Trust then starts afresh.
    if (ROLES.includes(role)) histories.set(key, edited ? [entry] : [...before, entry]);
  }
  fillList(byId("trust"), [...histories.keys()].sort(), String, (row, key) => {
    const history = histories.get(key);
    const now = history.at(-1);
    row.className = now.subject.role;
    row.title = now.row.reason;
    fill(row, [now, history.length], () => standing(now.row, history));
  });
}

function standing(now, history) {
  const { name, source } = now;
  const points = history.map((entry, index) => [index, entry.row.quality ?? 0.5]);
  const reach = Math.max(0.1, ...points.map(([, quality]) => Math.abs(quality - 0.5)));
  const last = Math.max(1, points.length - 1);
  const lines = [
    {
      tone: "dim",
      points: [
        [0, reach],
        [last, reach],
      ],
    },
    { tone: "role", points: points.map(([x, quality]) => [x, quality - 0.5 + reach]) },
  ];
  return [
    el(
      "p.heading",
      el("b", name),
      el("span.dim", source),
      chip(spaced(now.phase), TONES[now.phase]),
    ),
    ...DIMENSIONS.map((dimension) =>
      el(
        "p.score",
        dimension,
        el("b", now[dimension]?.toFixed(2) ?? "–"),
        meter(now[dimension] ?? 0, "role"),
      ),
    ),
    plot(lines, last, 2 * reach),
    el("p.reason", now.reason.split(/(?<=\.) /)[0]),
  ];
}
