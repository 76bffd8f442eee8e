// Resources, supply and army from the start of the game up to the clock.

import { byId, el, fill, fillList } from "./dom.js";
import { plot } from "./plot.js";
import { LOOPS_PER_SECOND, number } from "./words.js";

const CHARTS = [
  {
    title: "Bank",
    series: [
      ["minerals", "minerals"],
      ["gas", "gas"],
    ],
  },
  {
    title: "Supply",
    series: [
      ["supply", "ours"],
      ["supply_cap", "dim"],
    ],
  },
  {
    title: "Army",
    series: [
      ["army", "ours"],
      ["enemy_army", "theirs"],
    ],
  },
];
const NAMES = { supply: "used", supply_cap: "cap", army: "ours", enemy_army: "theirs" };
const MOST_POINTS = 160;
const SHORTEST = 120 * LOOPS_PER_SECOND;

export function drawCharts(game, loop) {
  const [frames, now] = [game.all("Frame").upTo(loop), game.frame(loop)];
  fillList(
    byId("charts"),
    CHARTS,
    (chart) => chart.title,
    (row, { title, series }) => {
      if (!row.firstChild) row.append(el("h2", title), el("p.legend"), el("div.history"));
      const [, legend, history] = row.children;
      row.className = "panel";
      fill(legend, now.at, () =>
        series.map(([key, tone]) => el("span", el(`b.${tone}`, number(now[key])), name(key, game))),
      );
      fill(history, frames.length, () => [chartOf(frames, series, Math.max(SHORTEST, now.at))]);
    },
  );
}

const name = (key, game) =>
  ` ${key === "enemy_army" && !game.isReplay ? "seen" : (NAMES[key] ?? key)}`;

function chartOf(frames, series, end) {
  const every = Math.ceil(frames.length / MOST_POINTS);
  const sampled = frames.filter((_, index) => index % every === 0 || index === frames.length - 1);
  const lines = series.map(([key, tone]) => ({
    tone,
    filled: tone !== "dim",
    points: sampled.map((frame) => [frame.at, frame[key]]),
  }));
  return plot(lines, end, Math.max(0, ...lines.flatMap((line) => line.points.map(([, y]) => y))));
}
