// For a coached player: the advice in large type, its countdown, a way to say no, and a voice.

import { byId, fill, styled } from "./dom.js";
import { LOOPS_PER_SECOND, spaced } from "./words.js";

const URGENCIES = ["CRISIS", "STRATEGIC", "ECONOMIC"];

export class Coach {
  #game;
  #showing;
  #speaking = false;
  #announced = 0;

  constructor(game) {
    this.#game = game;
    byId("decline").onclick = () => fetch("decline", { method: "POST", body: this.#showing.id });
    byId("speak").onclick = () => {
      byId("speak").ariaPressed = this.#speaking = !this.#speaking;
      if (this.#speaking) say(this.#showing?.text ?? "The coach is ready.");
      else speechSynthesis.cancel();
    };
  }

  /** Speaks whatever has just been advised, wherever the page's own clock is. */
  announce() {
    const commands = this.#game.all("CoachCommand").entries;
    const fresh = commands.slice(this.#announced).filter((each) => this.#isOpen(each, Infinity));
    this.#announced = commands.length;
    for (const command of this.#speaking && this.#game.live ? fresh : []) {
      if (command.urgency === "CRISIS") speechSynthesis.cancel();
      say(command.text);
    }
  }

  draw(loop) {
    const game = this.#game;
    byId("coach").hidden = !game.header.coached;
    const command = (this.#showing = this.#mostPressing(loop));
    const last = game.all("Resolution").latest(loop);
    const left = command ? Math.max(0, command.loop + command.window - loop) : 0;
    const seconds = command ? Math.ceil(left / LOOPS_PER_SECOND) : "";
    const label = command
      ? `${command.urgency} · ${spaced(command.topic)}`
      : last && `Last advice: ${spaced(last.outcome)} · ${last.detail}`;

    byId("coach").className = command?.urgency.toLowerCase() ?? "quiet";
    fill(styled(byId("countdown"), { share: left / (command?.window ?? 1) }), seconds, () => [
      `${seconds}`,
    ]);
    fill(byId("advice-label"), label ?? "", () => [label ?? "Coach"]);
    fill(byId("advice"), command?.id ?? "", () => [command?.text ?? "Nothing to fix right now."]);
    byId("speak").hidden = byId("decline").hidden = !game.live;
    byId("decline").disabled = !command || !this.#isOpen(command, game.end);
  }

  #mostPressing(loop) {
    const open = this.#game
      .all("CoachCommand")
      .upTo(loop)
      .filter((each) => this.#isOpen(each, loop));
    const rank = (command) => URGENCIES.indexOf(command.urgency);
    return open.sort((a, b) => rank(a) - rank(b) || b.at - a.at)[0];
  }

  #isOpen(command, loop) {
    return !this.#game.about(command.id, loop).some((entry) => entry.type === "Resolution");
  }
}

function say(text) {
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { lang: "en", rate: 1.15 }),
  );
}
