// Where each advisor and voice stands, by dimension, and how it has moved in this game.

import { byId, chip, el, fill, fillList, meter } from "./dom.js";
import { plot } from "./plot.js";
import { spaced } from "./words.js";

const ROLES = ["crisis", "strategic", "economic", "added", "coach", "caster", "narrator"];
const place = (role) => ROLES.indexOf(ROLES.includes(role) ? role : "added");
const DIMENSIONS = ["latency", "quality", "outcome"];
const TONES = { QUALIFIED: "good", BORDERLINE: "warn", EXCLUDED: "bad" };

const identity = ({ name, role, source, fingerprint }) =>
  JSON.stringify([name, role, source, fingerprint]);

export function drawTrust(game, loop) {
  const histories = Map.groupBy(game.all("Trust").upTo(loop), (entry) => identity(entry.subject));
  const speakers = speakersOf(game, loop);
  fillList(byId("trust"), [...speakers.keys()].sort(), String, (row, key) => {
    const subject = speakers.get(key);
    const history = histories.get(identity(subject)) ?? [];
    const now = history.at(-1)?.row;
    row.className = subject.role;
    row.title = now?.reason ?? "";
    fill(row, [subject, history.length], () =>
      now ? standing(now, history) : [heading(subject), el("p.reason", "No evidence yet.")],
    );
  });
}

/** Those of this game, each as last edited. The log has the standing of all that the ledger knows. */
function speakersOf(game, loop) {
  const subjects = [
    ...(game.header.advisors ?? []),
    ...game
      .all("Evidence")
      .upTo(loop)
      .map((evidence) => evidence.subject),
    ...["Question", "CoachCommand"]
      .flatMap((type) => game.all(type).upTo(loop))
      .map((request) => request.subject ?? request.voice),
  ];
  return new Map(
    subjects
      .filter(({ role }) => role !== "strategy")
      .map((each) => [JSON.stringify([place(each.role), each.name, each.source]), each]),
  );
}

const heading = ({ name, source }, phase) =>
  el(
    "p.heading",
    el("b", name),
    el("span.dim", source),
    phase ? chip(spaced(phase), TONES[phase]) : chip("untried"),
  );

function standing(now, history) {
  const points = history
    .map((entry) => entry.row.quality)
    .filter((quality) => quality !== null)
    .map((quality, index) => [index, quality]);
  const reach = Math.max(0.1, ...points.map(([, quality]) => Math.abs(quality - 0.5)));
  const last = Math.max(1, points.length - 1);
  const lines = [
    {
      tone: "dim",
      points: [
        [0, reach],
        [last, reach],
      ],
    },
    { tone: "role", points: points.map(([x, quality]) => [x, quality - 0.5 + reach]) },
  ];
  return [
    heading(now, now.phase),
    ...DIMENSIONS.map((dimension) =>
      el(
        "p.score",
        dimension,
        el("b", now[dimension]?.toFixed(2) ?? "–"),
        meter(now[dimension] ?? 0, "role"),
      ),
    ),
    plot(lines, last, 2 * reach),
    el("p.reason", now.reason.split(/(?<=\.) /)[0]),
  ];
}
