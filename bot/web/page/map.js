// The map: ground, fog, resources, units moving between frames, and where things have died.

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { disc, drawDebug, drawEffects, drawRefusals } from "./overlays.js";
import { groundOf } from "./terrain.js";
import { debugDrawing } from "./visitor.js";
import { LOOPS_PER_SECOND } from "./words.js";

const [UNFINISHED, REMEMBERED, HIDDEN] = [1, 2, 4];
const MOURNING = 12 * LOOPS_PER_SECOND;
const ALARM = 6 * LOOPS_PER_SECOND;
const ALARMS = ["battle_started", "base_under_attack"];
const LONGEST_STRIDE = 12; // Cells between two frames. Anything further is a jump.
const FOG_DETAIL = 2;
const GRID = 16;

const style = getComputedStyle(document.documentElement);
const colour = (name) => style.getPropertyValue(`--${name}`);

export class MapView {
  #canvas = byId("map");
  #pen = this.#canvas.getContext("2d");
  #camera = new Camera();
  #game;
  #ground;
  #fog;
  #drawn;
  #units = [];

  constructor(game) {
    this.#game = game;
    this.#canvas.onpointermove = (event) => this.#name(event);
  }

  draw(loop) {
    const [game, canvas, pen] = [this.#game, this.#canvas, this.#pen];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    const drawing = debugDrawing(game, loop);
    const state = JSON.stringify([loop, width, height, this.#camera, drawing.order]);
    if (state === this.#drawn) return;
    if (!this.#drawn && game.isVisitor) this.#camera.listen(canvas);
    this.#drawn = state;
    Object.assign(canvas, { width, height });

    const { resources } = game.all("Resources").latest(loop) ?? game.frame(0);
    this.#ground ??= groundOf(game.start.map, resources);
    const { bounds, picture } = this.#ground;
    const scale = Math.min(width / bounds.width, height / bounds.height);
    this.#camera.aim(pen);
    pen.translate((width - bounds.width * scale) / 2, (height - bounds.height * scale) / 2);
    pen.scale(scale, scale);

    const [own, enemy] = ["own", "enemy"].map((side) => this.#unitsAt(loop, side));
    this.#units = [...own, ...enemy];
    if (picture) pen.drawImage(picture, 0, 0, bounds.width, bounds.height);
    else this.#drawGrid(bounds);
    if (!game.isReplay && !game.isBattle) this.#drawFog(own, bounds);

    pen.transform(1, 0, 0, -1, -bounds.left, bounds.top);
    for (const [[x, y], geyser] of resources) {
      Object.assign(pen, { fillStyle: colour(geyser ? "gas" : "minerals"), globalAlpha: 0.5 });
      if (geyser) pen.fill(disc(x, y, 1));
      else pen.fillRect(x - 0.9, y - 0.4, 1.8, 0.8);
    }
    drawEffects(pen, game, loop, colour);
    this.#drawFallen(loop);
    this.#drawUnits(own, colour("ours"));
    this.#drawUnits(enemy, colour("theirs"));
    this.#drawAlarms(loop);
    drawRefusals(pen, game, loop, colour);
    drawDebug(pen, drawing);
  }

  /** Structures first, so that units are drawn over them. */
  #unitsAt(loop, side) {
    const frames = this.#game.all("Frame");
    const now = this.#game.frame(loop);
    const next = frames.entries[frames.count(loop)] ?? now;
    const share = Math.max(0, (loop - now.at) / (next.at - now.at || Infinity));
    const ahead = new Map(next[side].map((piece) => [piece[0], piece]));
    const units = now[side].map((piece) => {
      const [tag, name, x, y, health, flags] = piece;
      const [, , toX, toY] = ahead.get(tag) ?? piece;
      const moved = Math.hypot(toX - x, toY - y) / 4 < LONGEST_STRIDE ? share : 0;
      const kind = this.#game.kind(name);
      return {
        kind,
        x: (x + (toX - x) * moved) / 4,
        y: (y + (toY - y) * moved) / 4,
        health,
        flags,
      };
    });
    return units.sort((a, b) => b.kind.footprint - a.kind.footprint);
  }

  #drawGrid({ width, height }) {
    const pen = this.#pen;
    pen.fillStyle = colour("raised");
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = colour("line");
    for (let x = GRID; x < width; x += GRID) pen.fillRect(x, 0, 0.25, height);
    for (let y = GRID; y < height; y += GRID) pen.fillRect(0, y, width, 0.25);
  }

  /** Drawn from each unit's sight range, without regard to cliffs. */
  #drawFog(own, { left, top, width, height }) {
    this.#fog ??= new OffscreenCanvas(width * FOG_DETAIL, height * FOG_DETAIL);
    const pen = this.#fog.getContext("2d");
    pen.reset();
    pen.scale(FOG_DETAIL, FOG_DETAIL);
    Object.assign(pen, { fillStyle: colour("ground"), globalAlpha: 0.55 });
    pen.fillRect(0, 0, width, height);
    Object.assign(pen, { globalCompositeOperation: "destination-out", globalAlpha: 1 });
    for (const { kind, x, y, flags } of own) {
      pen.fill(disc(x - left, top - y, flags & UNFINISHED ? kind.radius + 2 : kind.sight));
    }
    this.#pen.drawImage(this.#fog, 0, 0, width, height);
  }

  #drawUnits(units, tone) {
    const pen = this.#pen;
    const larger = this.#game.isBattle ? 0 : 0.35 / this.#camera.zoom; // Than life, to be seen on a whole map.
    for (const { kind, x, y, health, flags } of units) {
      const minor = kind.category === "worker" || kind.category === "transient";
      const faint = flags & (REMEMBERED | HIDDEN) || kind.category === "transient";
      const shape = shapeOf(kind, x, y, minor ? 0.45 : kind.radius + larger);
      Object.assign(pen, { fillStyle: tone, strokeStyle: tone, lineWidth: 0.25 });
      if (kind.footprint) {
        pen.globalAlpha = flags & UNFINISHED ? 0.08 : faint ? 0.25 : 0.45;
        pen.fill(shape);
        pen.globalAlpha = faint ? 0.55 : 1;
        pen.stroke(shape);
      } else {
        pen.globalAlpha = faint ? 0.35 : 1;
        pen.strokeStyle = colour("ground");
        pen.stroke(shape);
        pen.fill(shape);
      }
      if (health > 0 && health < 7 && !flags && !minor) {
        const side = Math.max(2, kind.footprint);
        pen.fillStyle = colour("warn");
        pen.fillRect(x - side / 2, y + side / 2 + 0.2, (side * health) / 10, 0.35);
      }
    }
  }

  #drawFallen(loop) {
    const pen = this.#pen;
    const frames = this.#game.all("Frame");
    for (const frame of frames.entries.slice(frames.count(loop - MOURNING), frames.count(loop))) {
      Object.assign(pen, { globalAlpha: 1 - (loop - frame.at) / MOURNING, lineWidth: 0.35 });
      for (const [, [x, y], ours] of frame.fallen ?? []) {
        pen.strokeStyle = colour(ours ? "ours" : "theirs");
        pen.stroke(new Path2D(`M${x - 0.7} ${y - 0.7}l1.4 1.4m0-1.4l-1.4 1.4`));
      }
    }
  }

  #drawAlarms(loop) {
    const pen = this.#pen;
    for (const { kind, place, at } of this.#game.all("Moment").upTo(loop)) {
      const age = (loop - at) / ALARM;
      if (!place || !ALARMS.includes(kind) || age >= 1) continue;
      Object.assign(pen, { strokeStyle: colour("warn"), globalAlpha: 1 - age, lineWidth: 0.4 });
      pen.stroke(disc(...place, 9 + 7 * age));
    }
  }

  #name({ offsetX, offsetY }) {
    const pixel = { x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio };
    const { x, y } = this.#pen.getTransform().inverse().transformPoint(pixel);
    const under = (unit) => Math.hypot(unit.x - x, unit.y - y) < unit.kind.radius + 0.7;
    this.#canvas.title = this.#units.findLast(under)?.kind.title ?? "";
  }
}

/** Squares stand, circles walk and triangles fly. */
function shapeOf(kind, x, y, r) {
  if (kind.footprint) {
    const [path, side] = [new Path2D(), kind.footprint - 0.4];
    path.roundRect(x - side / 2, y - side / 2, side, side, 0.4);
    return path;
  }
  return kind.flying ? new Path2D(`M${x} ${y + r}l${r} ${-2 * r}h${-2 * r}z`) : disc(x, y, r);
}
