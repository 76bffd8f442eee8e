// Who is winning, from nothing later than the clock.

import { byId, el, fill, styled } from "./dom.js";
import { number, percent } from "./words.js";

const REAL_FIGHTING = 500; // In minerals plus gas.
const CLEAR_LEAD = 0.15; // Of both sides' losses and the larger army.
const CLEAR_CHANCE = 0.1;

export function drawLead(game, loop) {
  const result = game.all("GameEnded").latest(loop)?.result;
  const chance = game.all("Chance").latest(loop);
  const estimate = game.all("Chance").entries.length
    ? byModel(chance?.p ?? 0.5, game.sides(loop))
    : byWhatWasSeen(game, loop);
  const { leader, level, share, basis } = estimate;
  const winner = { victory: 0, defeat: 1 }[result];
  const side = result === "tie" ? undefined : (winner ?? leader);
  const undecided = result === "tie" ? "A tie" : level;
  const verb = winner === undefined ? "is ahead" : "won";
  const verdict = side === undefined ? undecided : `${game.sides(loop)[side]} ${verb}`;

  styled(byId("lead"), { share: winner === undefined ? share : 1 - winner });
  fill(byId("lead"), [verdict, basis], () => [
    el(`b.${["ours", "theirs"][side] ?? ""}`, verdict),
    el("span.dim", basis),
  ]);
}

const leaderOf = (margin, clear) => (Math.abs(margin) < clear ? undefined : Number(margin < 0));

/** A replay holds both sides' figures, which the model of a review needs. */
function byModel(chance, [ours, theirs]) {
  const odds = `${ours} ${percent(chance)}, ${theirs} ${percent(1 - chance)}`;
  return {
    leader: leaderOf(chance - 0.5, CLEAR_CHANCE),
    level: "About level",
    share: chance,
    basis: `Estimated chance of winning, from both sides' figures so far: ${odds}.`,
  };
}

/** Fog can only hide more of their army, so the armies count only when theirs is the larger. */
function byWhatWasSeen(game, loop) {
  const { killed, lost } = trades(game, loop);
  const { army, enemy_army } = game.frame(loop);
  const shortfall = Math.max(0, enemy_army - army);
  const margin = killed - lost - shortfall;
  const stake = killed + lost + Math.max(army, enemy_army);
  const early = killed + lost + shortfall < REAL_FIGHTING;
  return {
    leader: early ? undefined : leaderOf(margin, CLEAR_LEAD * stake),
    level: early ? "Too early to say who is winning" : "About level",
    share: early ? 0.5 : 0.5 + margin / stake / 2,
    basis: game.isBattle
      ? `The first army has lost ${number(lost)} in minerals and gas, and the second ${number(killed)}.`
      : `On what we have seen: killed ${number(killed)}, lost ${number(lost)}; ` +
        `army ${number(army)} to their ${number(enemy_army)}. Fog may hide more.`,
  };
}

function trades(game, loop) {
  const { trades } = game.frame(loop);
  if (trades) return { killed: trades[0], lost: trades[1] };
  const totals = { killed: 0, lost: 0 }; // The logs of the first release have only the deaths.
  for (const frame of game.all("Frame").upTo(loop)) {
    for (const [name, , ours] of frame.fallen ?? []) {
      totals[ours ? "lost" : "killed"] += game.kind(name).value;
    }
  }
  return totals;
}
