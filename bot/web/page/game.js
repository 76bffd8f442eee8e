// All of the log that has arrived, kept so that the game can be asked about at any loop.

class Timeline {
  entries = [];

  /** How many entries there are up to and including this loop. */
  count(loop) {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.entries[middle].at <= loop) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  upTo(loop) {
    return this.entries.slice(0, this.count(loop));
  }

  latest(loop) {
    return this.entries[this.count(loop) - 1];
  }
}

// The id that ties each kind of entry to the request that it belongs to.
const REQUEST_IDS = {
  Prompt: (entry) => entry.id,
  Completion: (entry) => entry.id,
  Answered: (entry) => entry.question.id,
  Ruling: (entry) => entry.advice.id,
  Evidence: (entry) => entry.about,
  Resolution: (entry) => entry.command.id,
};

export class Game {
  header = null;
  end = 0;
  live = false; // The game is being played now, at a speed that can be followed.
  connected = true;
  #timelines = new Map();
  #byRequest = new Map();

  constructor(kinds) {
    this.kinds = kinds;
  }

  add(line) {
    if (!Array.isArray(line)) {
      this.header = line;
      return;
    }
    const [at, entry] = line;
    entry.at = this.end = at;
    this.all(entry.type).entries.push(entry);
    if (entry.resources) this.all("Resources").entries.push(entry);
    const id = REQUEST_IDS[entry.type]?.(entry);
    if (id) this.#byRequest.set(id, [...(this.#byRequest.get(id) ?? []), entry]);
  }

  all(type) {
    if (!this.#timelines.has(type)) this.#timelines.set(type, new Timeline());
    return this.#timelines.get(type);
  }

  /** What had followed from one request by this loop. */
  about(id, loop) {
    return (this.#byRequest.get(id) ?? []).filter((entry) => entry.at <= loop);
  }

  kind(name) {
    return this.kinds[name] ?? this.kinds.UNKNOWN;
  }

  frame(loop) {
    return this.all("Frame").latest(loop) ?? this.all("Frame").entries[0];
  }

  get start() {
    return this.all("GameStarted").entries[0];
  }

  get isReplay() {
    return this.header.world === "replay";
  }
}
