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

export function drawRequests(game, loop) {
  const requests = [...game.all("Question").upTo(loop), ...game.all("CoachCommand").upTo(loop)];
  const usage = game.all("Spent").latest(loop)?.usage;
  fill(byId("requests-note"), [requests.length, usage], () => [
    `${requests.length} so far`,
    usage &&
      `, ${usage.calls} model calls, ${number(usage.input_tokens + usage.output_tokens)} tokens`,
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
      const parts = () => life(request, followed, game);
      row.className = (request.subject?.role ?? request.urgency).toLowerCase();
      fill(summary, followed.length, () => parts().summary);
      fill(detail, followed.length, () => parts().detail);
    },
  );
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

function consultation(question, followed, game) {
  const [answer, ruling] = [first(followed, "Answered"), first(followed, "Ruling")];
  const advice = answer?.advice;
  const byRules = question.subject.source === "rules";
  return {
    summary: [
      heading(question.at, question.subject, spaced(question.moment.kind)),
      el("p.dim", question.moment.text),
      advice && el("p", el("strong", `${describe(advice.directive, game.kinds)}. `), advice.why),
      steps(
        chip(question.reasons[0]),
        answerChip(answer, byRules),
        ruling && chip(ruling.status, TONES[ruling.status]),
        verdictChip(followed, ruling),
      ),
    ],
    detail: [
      block("why it was chosen", `${capitalised(question.reasons.join("; "))}.`),
      byRules && block("the state that its rules answered", question.summary),
      ...exchange(followed),
      ruling?.reason && block(`why it was ${ruling.status}`, ruling.reason),
    ],
  };
}

function answerChip(answer, byRules) {
  if (!answer) return chip("thinking", "pending");
  const took = `${answer.latency_s.toFixed(2)} s`;
  if (answer.fault) return chip(`failed in ${took}: ${answer.fault}`, "bad");
  return chip(!answer.advice ? "no rule matched" : byRules ? "at once" : took);
}

function verdictChip(followed, ruling) {
  const scores = followed.filter((entry) => entry.dimension === "quality");
  const weight = scores.reduce((sum, score) => sum + score.weight, 0);
  if (!weight) return ruling?.status === "applied" && chip("verdict to come", "pending");
  const mean = scores.reduce((sum, score) => sum + score.weight * score.value, 0) / weight;
  const [words, tone] =
    mean < USUAL[0]
      ? ["worse than usual", "bad"]
      : mean > USUAL[1]
        ? ["better than usual", "good"]
        : ["as usual", ""];
  return chip(`${words} ${mean.toFixed(2)}${weight < 1 ? "…" : ""}`, tone);
}

function commitment(command, followed, game) {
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
          : chip("open", "pending"),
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
