// Who is playing, the figures above the map, and the read of the opponent.

import { byId, chip, el, fill, meter } from "./dom.js";
import { capitalised, number, percent } from "./words.js";

const WORLDS = {
  sc2: "StarCraft II",
  replay: "Replay: structures and fights only",
  battle: "One simulated run",
};
const RESULT_TONES = { victory: "good", defeat: "bad" };
const TIERS = { rules: "by its tells", onnx: "by the classifier", model: "by the model" };
const CONFIDENT = 0.5;

export function drawOverview(game, loop) {
  const frame = game.frame(loop);
  document.body.classList.toggle("replay", game.isReplay);
  document.body.classList.toggle("battle", game.isBattle);
  drawHeading(game, frame, loop);
  drawFigures(frame, game.all("StrategyChosen").latest(loop));
  drawRead(game.all("OpponentRead").latest(loop)?.read);
}

function drawHeading(game, frame, loop) {
  const { header, start } = game;
  const side = (tone, race, name) => el(`b.${tone}`, name ? `${name} (${race})` : race);
  fill(byId("matchup"), frame.enemy_race, () => [
    side("ours", start.race, header.players?.[0]),
    " against ",
    side("theirs", frame.enemy_race, header.players?.[1]),
    ` on ${start.map.name}`,
  ]);

  const result = game.all("GameEnded").latest(loop)?.result;
  const cutShort = !game.connected && !game.all("GameEnded").entries.length;
  fill(byId("badges"), [result, cutShort], () => [
    cutShort && chip(game.lost ? "Connection lost" : "The log ends early", "warn"),
    result && chip(result === "unknown" ? "No result" : capitalised(result), RESULT_TONES[result]),
    chip(WORLDS[header.world] ?? `Simulated, seed ${header.seed}`),
  ]);
}

function drawFigures(frame, strategy) {
  const figures = [
    ["minerals", number(frame.minerals)],
    ["gas", number(frame.gas)],
    ["supply", `${number(frame.supply)}/${frame.supply_cap}`],
    ["workers", number(frame.workers)],
  ];
  if (frame.plan !== "none") figures.push(["plan", `${frame.plan} · ${frame.stance}`]);
  fill(byId("figures"), figures, () =>
    figures.map(([name, value]) => el(`div.${name}`, el("dt.label", name), el("dd", value))),
  );
  byId("figures").title = strategy ? `Strategy chosen: ${strategy.why}` : "";
}

function drawRead(read) {
  fill(byId("read"), read ?? null, () => {
    if (!read || read.archetype === "unknown") return [el("p.dim", "Too little has been seen.")];
    const sure = read.confidence >= CONFIDENT;
    return [
      el("h3", el("span", sure ? read.title : `Perhaps ${read.title}`), percent(read.confidence)),
      meter(read.confidence, sure ? "theirs" : "dim"),
      el("p.dim", `Read ${TIERS[read.tier]}${read.because ? `: ${read.because}` : "."}`),
      sure && read.response && el("p", el("span.label", "Answer "), read.response),
      sure && read.next && el("p", el("span.label", "Likely next "), read.next.title),
    ];
  });
}
