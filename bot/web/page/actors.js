// The runtime: tick time against its budget, each actor's mailbox and restarts, and any notices.

import { byId, el, fill } from "./dom.js";
import { plot } from "./plot.js";
import { LOOPS_PER_SECOND, timestamp } from "./words.js";

const RECENT = 10 * LOOPS_PER_SECOND;
const CHARTED = 120; // Pulses, which come about once a second.

export function drawActors(game, loop) {
  const pulses = game.all("Pulse");
  const count = pulses.count(loop);
  fill(byId("ticks"), count, () => ticks(pulses.upTo(loop), game.header.tick_budget_ms));
  fill(byId("actors"), count, () =>
    actors(pulses.entries.slice(pulses.count(loop - RECENT), count)),
  );

  const notices = [...game.all("Notice").upTo(loop), ...game.all("ActorFailed").upTo(loop)];
  fill(byId("notices"), notices.length, () =>
    notices
      .sort((a, b) => b.at - a.at)
      .map((each) =>
        el(
          "li.warn",
          el("time", timestamp(each.at)),
          " ",
          each.text ?? `${each.actor}: ${each.error}`,
        ),
      ),
  );
}

function ticks(pulses, budget) {
  const times = pulses.flatMap((pulse) => pulse.tick_ms).sort((a, b) => a - b);
  const at = (share) => `${(times[Math.floor(share * (times.length - 1))] ?? 0).toFixed(1)} ms`;
  const late = times.filter((ms) => ms > budget).length;
  // On a log scale, or no healthy tick would leave the floor.
  const points = pulses
    .slice(-CHARTED)
    .map((pulse, x) => [x, Math.log1p(Math.max(0, ...pulse.tick_ms))]);
  const [limit, last] = [Math.log1p(budget), Math.max(1, points.length - 1)];
  const lines = [
    {
      tone: "warn budget",
      points: [
        [0, limit],
        [last, limit],
      ],
    },
    { tone: "good", points, filled: true },
  ];
  return [
    el(
      "p.legend",
      el("span", "p50 ", el("b", at(0.5))),
      el("span", "p99 ", el("b", at(0.99))),
      el("span", "budget ", el("b.warn", `${budget} ms`)),
      el("span", el(late ? "b.bad" : "b", late), " late"),
    ),
    plot(lines, last, Math.max(limit, ...points.map(([, y]) => y))),
  ];
}

function actors(pulses) {
  return Object.entries(pulses.at(-1)?.actors ?? {}).map(([name, [, restarts, quarantined]]) => {
    const depth = Math.max(...pulses.map((pulse) => pulse.actors[name]?.[0] ?? 0));
    const tone = quarantined ? "bad" : restarts ? "warn" : depth ? "busy" : "";
    const trouble = quarantined ? "switched off" : restarts > 0 && `restarts ${restarts}`;
    return el(`li.chip.${tone}`, name.replace(/^advisor /, ""), el("b", depth), trouble);
  });
}
