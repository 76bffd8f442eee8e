// For a coached player: the advice in large type, its countdown, a way to say no, and a voice.

import { byId, fill, styled } from "./dom.js";
import { capitalised, LOOPS_PER_SECOND, spaced, timestamp } from "./words.js";

const URGENCIES = ["CRISIS", "STRATEGIC", "ECONOMIC"];
const PATIENCE_MS = 5000;
const REFUSALS = { 409: "the game is over" };

export class Coach {
  #game;
  #loop = 0;
  #showing;
  #declining = null; // The id of the last advice declined, and what went wrong, if anything.
  #speaking = false;
  #announced = 0;

  constructor(game) {
    this.#game = game;
    byId("decline").onclick = () => this.#decline(this.#showing.id);
    byId("speak").onclick = () => {
      byId("speak").ariaPressed = this.#speaking = !this.#speaking;
      if (this.#speaking) say(this.#showing?.text ?? "The coach is ready.");
      else speechSynthesis.cancel();
    };
  }

  /** Speaks whatever has just been advised, wherever the page's own clock is. */
  announce() {
    const commands = this.#game.all("CoachCommand").entries;
    const fresh = commands.slice(this.#announced).filter((each) => !this.#resolution(each));
    this.#announced = commands.length;
    for (const command of this.#speaking && this.#game.live ? fresh : []) {
      if (command.urgency === "CRISIS") speechSynthesis.cancel();
      say(command.text);
    }
  }

  draw(loop) {
    const game = this.#game;
    byId("coach").hidden = !game.header.coached;
    if (!game.header.coached) return;
    this.#loop = loop;
    const ending = game.ending(loop);
    const command = (this.#showing = ending ? undefined : this.#mostPressing(loop));
    const last = game.resolutions(loop).at(-1);
    const left = command ? Math.max(0, command.loop + command.window - loop) : 0;
    const seconds = command ? Math.ceil(left / LOOPS_PER_SECOND) : "";
    const label = command
      ? `${command.urgency} · ${spaced(command.topic)}`
      : last && `Last advice: ${spaced(last.outcome)} · ${last.detail}`;
    const text = ending ? `${capitalised(ending)}.` : (command?.text ?? "Nothing to fix right now.");
    const [status, declinable] = this.#status(command);

    byId("coach").className = command?.urgency.toLowerCase() ?? "quiet";
    fill(styled(byId("countdown"), { share: left / (command?.window ?? 1) }), seconds, () => [
      `${seconds}`,
    ]);
    fill(byId("advice-label"), label ?? "", () => [label ?? "Coach"]);
    fill(byId("advice"), [command?.id, text], () => [text]);
    fill(byId("decline-status"), status, () => [status]);
    byId("speak").hidden = !game.live;
    byId("decline").hidden = !(game.live && game.canDecline);
    byId("decline").disabled = !declinable;
  }

  async #decline(id) {
    const attempt = (this.#declining = { id });
    this.#game.noteDecline(id, this.#loop);
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch("decline", { method: "POST", body: id, signal });
      if (!response.ok) attempt.failure = REFUSALS[response.status] ?? `error ${response.status}`;
    } catch {
      attempt.failure = "Warroom did not answer";
    }
    if (attempt.failure) this.#game.noteDecline(id, Infinity);
  }

  /** What has become of this advice in the game itself, and whether it can be declined. */
  #status(command) {
    if (!command) return ["", false];
    const closed = this.#resolution(command);
    if (closed && this.#game.live) {
      return [`Since closed, at ${timestamp(closed.at)}: ${spaced(closed.outcome)}.`, false];
    }
    if (this.#declining?.id !== command.id) return ["", true];
    const { failure } = this.#declining;
    if (failure) return [`Could not decline: ${failure}.`, true];
    return ["Declining: waiting for the game…", false];
  }

  /** Advice that is with the judge is still open, but its time is up. */
  #mostPressing(loop) {
    const game = this.#game;
    const over = ({ type }) => type === "Resolution" || type === "JudgeRequest";
    const open = game
      .all("CoachCommand")
      .upTo(loop)
      .filter((each) => !game.about(each.id, loop).some(over));
    const rank = (command) => URGENCIES.indexOf(command.urgency);
    return open.sort((a, b) => rank(a) - rank(b) || b.at - a.at)[0];
  }

  #resolution(command) {
    return this.#game.about(command.id, Infinity).find((entry) => entry.type === "Resolution");
  }
}

function say(text) {
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { lang: "en", rate: 1.15 }),
  );
}
