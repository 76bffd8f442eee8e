// What is drawn with the units: effects, refused orders, and a bot's own debug drawing.

import { LOOPS_PER_SECOND } from "./words.js";

const REFUSAL_SHOWN = 3 * LOOPS_PER_SECOND;
const LABEL_PX = 11;

export function drawEffects(pen, game, loop, colour) {
  for (const [, [x, y], radius, ours] of game.all("Effects").latest(loop)?.effects ?? []) {
    const tone = colour(ours ? "ours" : "theirs");
    Object.assign(pen, { fillStyle: tone, strokeStyle: tone, lineWidth: pixels(pen, 1) });
    const area = disc(x, y, radius);
    pen.globalAlpha = 0.22;
    pen.fill(area);
    pen.globalAlpha = 0.9;
    pen.stroke(area);
  }
}

export function drawRefusals(pen, game, loop, colour) {
  const refused = game.all("Refused");
  const recent = refused.entries.slice(refused.count(loop - REFUSAL_SHOWN), refused.count(loop));
  Object.assign(pen, { strokeStyle: colour("warn"), lineWidth: pixels(pen, 1.5), globalAlpha: 1 });
  const r = pixels(pen, 5);
  for (const { place, target } of recent.flatMap(({ groups }) =>
    groups.flatMap((g) => g.examples),
  )) {
    if (!target && !place) continue;
    const [x, y] = target ?? place;
    pen.stroke(new Path2D(`M${x - r} ${y}l${r} ${r}l${r} ${-r}l${-r} ${-r}z`));
  }
}

export function drawDebug(pen, drawing) {
  Object.assign(pen, { lineWidth: pixels(pen, 1), globalAlpha: 0.9 });
  for (const [tone, x, y, toX, toY] of drawing.lines ?? []) {
    pen.strokeStyle = tone;
    pen.stroke(new Path2D(`M${x} ${y}L${toX} ${toY}`));
  }
  for (const [tone, x, y, toX, toY] of drawing.boxes ?? []) {
    pen.strokeStyle = tone;
    pen.strokeRect(x, y, toX - x, toY - y);
  }
  for (const [tone, x, y, radius] of drawing.spheres ?? []) {
    pen.strokeStyle = tone;
    pen.stroke(disc(x, y, radius));
  }
  drawLabels(pen, drawing.labels ?? []);
}

/** Upright, and of one size however close the view. */
function drawLabels(pen, labels) {
  const [toScreen, size] = [pen.getTransform(), LABEL_PX * devicePixelRatio];
  pen.save();
  pen.resetTransform();
  Object.assign(pen, { font: `${size}px system-ui`, textAlign: "center", globalAlpha: 1 });
  for (const [text, tone, x, y] of labels) {
    const at = toScreen.transformPoint({ x, y });
    pen.fillStyle = tone;
    text.split("\n").forEach((line, row) => pen.fillText(line, at.x, at.y + row * size));
  }
  pen.restore();
}

/** A length on the screen, in cells. */
const pixels = (pen, length) => (length * devicePixelRatio) / pen.getTransform().a;

export function disc(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
