// The panels for someone's own bot: its report, refused orders, chat and text on the screen.

import { byId, el, fill, fillList, styled } from "./dom.js";
import { number, timestamp } from "./words.js";

const MOST_CHAT = 200;
const NEXT_GAME_EVERY_MS = 2000;

export class VisitorPanels {
  #game;
  #transport;

  constructor(game, transport) {
    [this.#game, this.#transport] = [game, transport];
    document.body.classList.add("visitor");
    byId("actors-title").replaceChildren("Step times", el("small", "against a ladder's budget"));
    byId("next-game").onclick = () => location.reload();
    if (game.canDecline) this.#awaitNextGame(); // Only the process that plays has another.
  }

  draw(loop) {
    const game = this.#game;
    const [report] = game.all("RunReport").entries;
    fill(byId("report"), [Boolean(report)], () => report?.sides.flatMap(this.#side, this) ?? []);
    this.#drawRefusals(loop);
    this.#drawChat(loop);

    const drawing = debugDrawing(game, loop);
    fill(byId("screen-text"), drawing.order ?? 0, () => [
      ...(drawing.screen ?? []).map(([text, tone, x, y]) => styled(el("p", text), { tone, x, y })),
      drawing.left_out && el("p.warn.left-out", `${number(drawing.left_out)} shapes are left out`),
    ]);
  }

  /** Of the whole game, whatever the clock. */
  #side({ bot, player, name, race, result, departure, crash, steps, unmodelled, withheld }) {
    if (!bot) return [];
    const line = (label, ...parts) => el("p", el("span.label", `${label} `), ...parts);
    return [
      el("h3", `${name || `Player ${player}`} (${race}): ${departure ?? result}`),
      crash && el("p.bad", this.#jump(crash.loop), " ", crash.cause),
      crash?.traceback &&
        el("details", el("summary.label", "Traceback"), el("pre", crash.traceback)),
      steps && line("Worst step", `${number(steps.worst_ms)} ms at `, this.#jump(steps.worst_loop)),
      ...Object.entries(unmodelled).map(([what, n]) => line("Not modelled", `${what} ×${n}`)),
      ...Object.entries(withheld).map(([kind, abilities]) =>
        line("Withheld", `${this.#game.kind(kind).title}: ${abilities.join(", ")}`),
      ),
    ];
  }

  #drawRefusals(loop) {
    const totals = new Map();
    for (const group of this.#game
      .all("Refused")
      .upTo(loop)
      .flatMap((entry) => entry.groups)) {
      const key = `${group.ability} ${group.kind} ${group.reason}`;
      totals.set(key, { ...group, key, count: group.count + (totals.get(key)?.count ?? 0) });
    }
    const groups = [...totals.values()].sort((a, b) => b.count - a.count);
    fillList(
      byId("refusals"),
      groups,
      (group) => group.key,
      (row, { ability, kind, reason, count, examples: [latest] }) =>
        fill(row, count, () => [
          el("time", timestamp(latest.loop)),
          el(
            "p",
            el("b.warn", reason),
            ` ×${number(count)} `,
            el("span.dim", ability),
            el("span.dim", whoAndWhere(kind && this.#game.kind(kind).title, latest)),
          ),
        ]),
    );
  }

  #drawChat(loop) {
    const sides = this.#game.sides(loop);
    fillList(
      byId("chat"),
      this.#game.all("Chat").upTo(loop).slice(-MOST_CHAT).reverse(),
      (chat) => chat.order,
      (row, { at, text, ours, team_only }) =>
        fill(row, at, () => [
          el("time", timestamp(at)),
          el(
            "p",
            el(ours ? "b.ours" : "b.theirs", sides[ours ? 0 : 1]),
            team_only ? " (to itself) " : " ",
            el("bdi", text),
          ),
        ]),
    );
  }

  #jump(loop) {
    const button = el("button", timestamp(loop));
    button.onclick = () => this.#transport.pauseAt(loop);
    return button;
  }

  async #awaitNextGame() {
    const response = await fetch("latest").catch(() => null);
    if (!response) return;
    if (!(await response.json()).includes(this.#game.header.game)) byId("next-game").hidden = false;
    else setTimeout(() => this.#awaitNextGame(), NEXT_GAME_EVERY_MS);
  }
}

function whoAndWhere(kind, { tag, place, target }) {
  const point = (word, at) => at && `${word} (${at.join(", ")})`;
  return [kind, tag, point("at", place), point("aimed at", target)].filter(Boolean).join(" ");
}

/** Empty while the viewer has it switched off. */
export const debugDrawing = (game, loop) =>
  (byId("debug").checked && game.all("Drawing").latest(loop)) || {};
