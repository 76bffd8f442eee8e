// The life of each request: the moment, who was chosen, the reply, the ruling and the verdict.

import { byId, chip, el, fill, fillList } from "./dom.js";
import { capitalised, describe, number, spaced, timestamp } from "./words.js";

const TONES = {
  applied: "good",
  stale: "warn",
  rejected: "bad",
  ENDORSED: "good",
  PARTIAL: "warn",
  CHALLENGED: "bad",
  DECLINED: "bad",
};
const USUAL = [0.45, 0.55]; // Quality is scored against what usually follows, which is 0.5.
const NO_VERDICT =
  "None. Advice is judged some time after it is applied, and only once there are enough like " +
  "cases to compare it with.";

export function drawRequests(game, loop) {
  const requests = [...game.all("Question").upTo(loop), ...game.all("CoachCommand").upTo(loop)];
  const usage = game.all("Spent").latest(loop)?.usage;
  fill(byId("requests-note"), [requests.length, usage], () => [
    `${requests.length} so far`,
    usage && `, ${spending(usage)}`,
  ]);
  fillList(
    byId("requests"),
    requests.reverse(),
    (request) => request.id,
    (row, request) => {
      const followed = game.about(request.id, loop);
      if (!row.firstChild) row.append(el("details", el("summary"), el("div.detail")));
      const [summary, detail] = row.firstChild.children;
      const life = request.type === "Question" ? consultation : commitment;
      const ending = game.ending(loop);
      const cancelled = life === consultation && whyCancelled(request, followed, game, loop);
      const parts = () => life(request, followed, game, { ending, cancelled });
      const state = [followed.length, ending, cancelled];
      row.className = (request.subject?.role ?? request.urgency).toLowerCase();
      fill(summary, state, () => parts().summary);
      fill(detail, state, () => parts().detail);
    },
  );
}

function spending({ calls, input_tokens, output_tokens, cost_usd }) {
  const cost = cost_usd ? `, $${cost_usd.toFixed(cost_usd < 1 ? 4 : 2)}` : "";
  const tokens = number(input_tokens + output_tokens);
  return `${calls} model ${calls === 1 ? "call" : "calls"}, ${tokens} tokens${cost}`;
}

/** A role has one question open at a time, and writes it off when its advisor fails. */
function whyCancelled(question, followed, game, loop) {
  const answer = first(followed, "Answered");
  if (answer?.fault === "cancelled") return first(followed, "Completion")?.text || "it was dropped";
  if (answer) return null;
  const { name, role } = question.subject;
  const since = (type) =>
    game
      .all(type)
      .upTo(loop)
      .filter((entry) => entry.order > question.order);
  if (since("ActorFailed").some(({ actor }) => actor === `advisor ${name}`)) {
    return "the advisor failed";
  }
  if (since("Question").some(({ subject }) => subject.role === role)) {
    return "a newer question took its place";
  }
  return game.lost && !game.all("GameEnded").count(loop) ? null : game.ending(loop);
}

const first = (entries, type) => entries.find((entry) => entry.type === type);

const heading = (at, { name, source }, topic) =>
  el(
    "p.heading",
    el("time", timestamp(at)),
    el("b", name),
    el("span.dim", source),
    el("span.label", topic),
  );

const steps = (...chips) => el("p.steps", ...chips);

const block = (title, text) => text && el("div", el("h4.label", title), el("pre", text));

function exchange(entries, whose = "") {
  const [prompt, reply] = [first(entries, "Prompt"), first(entries, "Completion")];
  return [
    block(`${whose}system prompt`, prompt?.system),
    block(`${whose}prompt`, prompt?.text),
    block(reply?.fault ? `${whose}fault: ${reply.fault}` : `${whose}reply`, reply?.text),
  ];
}

function consultation(question, followed, game, { ending, cancelled }) {
  const [answer, ruling] = [first(followed, "Answered"), first(followed, "Ruling")];
  const advice = ruling?.advice ?? answer?.advice; // A ruling's has only what was carried out.
  const verdict = verdictChip(followed, ruling, ending);
  const byRules = question.subject.source === "rules";
  return {
    summary: [
      heading(question.at, question.subject, spaced(question.moment.kind)),
      el("p.dim", question.moment.text),
      advice && el("p", el("strong", `${describe(advice.directive, game.kinds)}. `), advice.why),
      steps(
        chip(question.reasons[0]),
        cancelled ? chip(`cancelled: ${cancelled}`, "warn") : answerChip(answer, byRules, ending),
        ruling ? rulingChip(ruling) : advice && ending && chip(`not used: ${ending}`, "warn"),
        verdict,
      ),
      ruling?.reason && el("p.dim", `${capitalised(ruling.reason)}.`),
    ],
    detail: [
      block("why it was chosen", `${capitalised(question.reasons.join("; "))}.`),
      byRules && block("the state that its rules answered", question.summary),
      ...exchange(followed),
      ruling?.status === "applied" && !verdict && block("verdict", NO_VERDICT),
    ],
  };
}

function answerChip(answer, byRules, ending) {
  if (!answer) return chip(ending ? `unknown: ${ending}` : "thinking", "pending");
  const took = `${answer.latency_s.toFixed(2)} s`;
  if (answer.fault) return chip(`failed in ${took}: ${answer.fault}`, "bad");
  return chip(!answer.advice ? "no rule matched" : byRules ? "at once" : took);
}

const rulingChip = ({ status, reason }) =>
  status === "applied" && reason ? chip("partly applied", "warn") : chip(status, TONES[status]);

function verdictChip(followed, ruling, ending) {
  const scores = followed.filter((entry) => entry.dimension === "quality");
  const weight = scores.reduce((sum, score) => sum + score.weight, 0);
  if (!weight) return null;
  const mean = scores.reduce((sum, score) => sum + score.weight * score.value, 0) / weight;
  // Advice that was never carried out is compared with nothing.
  if (ruling?.status !== "applied") return chip(`scored ${mean.toFixed(2)}`, "bad");
  const [words, tone] =
    mean < USUAL[0]
      ? ["worse than usual", "bad"]
      : mean > USUAL[1]
        ? ["better than usual", "good"]
        : ["as usual", ""];
  return chip(`${words} ${mean.toFixed(2)}${weight < 1 && !ending ? " so far" : ""}`, tone);
}

function commitment(command, followed, game, { ending }) {
  const open = first(followed, "JudgeRequest") ? "being judged" : "open";
  const resolution = first(followed, "Resolution");
  const voice = game.all("VoiceChosen").latest(command.at);
  // The coach has one call in flight, so a model's words answer the last thing that it asked.
  const asked =
    command.voice.source !== "rules" &&
    game
      .all("Prompt")
      .upTo(command.at)
      .findLast((prompt) => prompt.role === "coach");
  return {
    summary: [
      heading(command.at, command.voice, spaced(command.topic)),
      el("p", command.text),
      steps(
        asked && chip(`asked at ${timestamp(asked.at)}`),
        resolution
          ? chip(spaced(resolution.outcome), TONES[resolution.outcome])
          : chip(ending ? `not closed: ${ending}` : open, "pending"),
        resolution?.detail && el("span.dim", resolution.detail),
      ),
    ],
    detail: [
      block("why this voice", voice && `${capitalised(voice.reason)}.`),
      ...exchange(asked ? game.about(asked.id, command.at) : []),
      ...exchange(followed, "the judge's "),
    ],
  };
}
