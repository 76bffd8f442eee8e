// The page's own clock, and its controls: pause, seek, speed, and following a live game.

import { byId, el, fill, styled } from "./dom.js";
import { LOOPS_PER_SECOND, timestamp } from "./words.js";

const LIVE_LAG = 44; // Loops behind the newest entry, at most, so that there is a frame to move to.
const MARKED = { battle_started: "battle", base_under_attack: "raid", phase_change: "phase" };

export class Transport {
  loop = 0;
  #playing = true;
  #left = false; // The viewer has stepped away from the live edge.
  #game;

  constructor(game) {
    this.#game = game;
    byId("play").onclick = () => this.toggle();
    byId("seek").oninput = (event) => this.seek(event.target.valueAsNumber);
    byId("follow").onclick = () => {
      this.#left = false;
      this.#playing = true;
    };
  }

  get following() {
    return this.#game.live && !this.#left;
  }

  seek(loop) {
    this.#left = true;
    this.loop = Math.max(this.#game.begin, Math.min(this.#game.end, loop));
  }

  pauseAt(loop) {
    this.#playing = false;
    this.seek(loop);
  }

  toggle() {
    this.#playing = this.#finished || !this.#playing;
    this.seek(this.#finished ? 0 : this.loop);
    if (!this.#playing) this.#game.freeze(this.loop);
  }

  advance(seconds) {
    const { begin, end } = this.#game;
    this.loop = Math.max(begin, this.loop);
    const speed = this.following ? 1 : Number(byId("speed").value);
    if (this.#playing) this.loop = Math.min(end, this.loop + seconds * speed * LOOPS_PER_SECOND);
    // For a coached player, prompt advice matters more than a smooth map.
    const lag = this.#game.header?.coached ? 0 : LIVE_LAG;
    if (this.following) this.loop = Math.max(this.loop, end - lag);
  }

  draw() {
    const game = this.#game;
    const running = this.#playing && !this.#finished;
    byId("play").ariaLabel = running ? "Pause" : "Play";
    const [now, end] = [timestamp(this.loop), timestamp(game.end)];
    fill(byId("clock"), [now, end], () => [now, el("span", ` / ${end}`)]);
    Object.assign(byId("seek"), { max: game.end, value: this.loop, ariaValueText: now });
    styled(byId("track"), { end: game.end || 1, now: this.loop });
    byId("speed").hidden = this.following;
    Object.assign(byId("follow"), { hidden: !game.live, ariaPressed: this.following });

    const moments = game.all("Moment").entries.filter((moment) => MARKED[moment.kind]);
    fill(byId("marks"), moments.length, () =>
      moments.map((moment) => styled(el(`i.${MARKED[moment.kind]}`), { at: moment.at })),
    );
  }

  get #finished() {
    return !this.#game.connected && this.loop >= this.#game.end;
  }
}
