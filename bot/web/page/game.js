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
  JudgeRequest: (entry) => entry.correlation_id,
  Resolution: (entry) => entry.command.id,
};

export class Game {
  header = null;
  end = 0;
  live = false; // The game is being played now, at a speed that can be followed.
  canDecline = false;
  connected = true; // More of the log may come.
  lost = false; // The connection broke before all of the log had come.
  #everything = new Timeline();
  #timelines = new Map();
  #byRequest = new Map();
  #declined = new Map();
  #earliest = 0;

  /** `chances` is a replay's win probability, as `{loop, p}`. */
  constructor(kinds, chances) {
    this.kinds = kinds;
    this.all("Chance").entries = chances.map(({ loop, p }) => ({ at: loop, p }));
  }

  add(line) {
    if (!Array.isArray(line)) {
      this.header = line;
      return;
    }
    const [at, entry] = line;
    entry.at = this.end = Math.max(at, this.#earliest);
    entry.order = this.#everything.entries.push(entry);
    this.all(entry.type).entries.push(entry);
    if (entry.resources) this.all("Resources").entries.push(entry);
    const id = REQUEST_IDS[entry.type]?.(entry);
    if (id) this.#byRequest.set(id, [...(this.#byRequest.get(id) ?? []), entry]);
  }

  /** One loop's entries can come in two parts. What comes from now on is later than this loop. */
  freeze(loop) {
    if (this.live) this.#earliest = Math.max(this.#earliest, Math.floor(loop) + 1);
  }

  /** The viewer acted at this loop, so what comes of it shows from there, even while paused. */
  noteDecline(id, loop) {
    this.#declined.set(id, loop);
  }

  count(loop) {
    return this.#everything.count(loop);
  }

  all(type) {
    if (!this.#timelines.has(type)) this.#timelines.set(type, new Timeline());
    return this.#timelines.get(type);
  }

  /** What had followed from one request by this loop. */
  about(id, loop) {
    return (this.#byRequest.get(id) ?? []).filter((entry) => this.#shows(entry, loop));
  }

  resolutions(loop) {
    return this.all("Resolution").entries.filter((entry) => this.#shows(entry, loop));
  }

  #shows(entry, loop) {
    const declinedHere = entry.type === "Resolution" && this.#declined.get(entry.command.id) <= loop;
    return entry.at <= loop || declinedHere;
  }

  /** Why nothing follows this loop, if nothing does. */
  ending(loop) {
    if (this.all("GameEnded").count(loop)) return "the game ended";
    if (this.connected || loop < this.end) return null;
    return this.lost ? "the connection was lost" : "the log ends here";
  }

  kind(name) {
    return this.kinds[name] ?? this.kinds.UNKNOWN;
  }

  frame(loop) {
    return this.all("Frame").latest(loop) ?? this.all("Frame").entries[0];
  }

  /** The log of a copied game takes it up in the middle. */
  get begin() {
    return Math.min(this.end, this.header?.from_loop ?? 0);
  }

  get start() {
    return this.all("GameStarted").entries[0];
  }

  /** What to call each side at this loop, ours first. */
  sides(loop) {
    const races = [this.start.race, this.frame(loop).enemy_race];
    const distinct = races[0] !== races[1] && races[1] !== "Unknown";
    const unnamed = distinct ? races : ["Our side", "The opponent"];
    return unnamed.map((name, side) => this.header.players?.[side] || name);
  }

  /** Two armies on their own: no fog, no economy and no advisors. */
  get isBattle() {
    return this.header.world === "battle";
  }

  /** Someone's own bot plays, with no room beside it. */
  get isVisitor() {
    return Boolean(this.header.visitor);
  }

  get isReplay() {
    return this.header.world === "replay";
  }
}
