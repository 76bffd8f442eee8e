// The ground: where it is, and a picture of it.

const MARGIN = 3;
const DETAIL = 6; // Pixels a cell.
const LOW = [48, 68, 92];
const HIGH = [84, 110, 138];

const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function boundsOf(points, margin) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const least = (values) => values.reduce((a, b) => Math.min(a, b)) - margin;
  const most = (values) => values.reduce((a, b) => Math.max(a, b)) + margin + 1;
  const [left, top] = [least(xs), most(ys)];
  return { left, top, width: most(xs) - left, height: top - least(ys) };
}

/** `bounds` is in cells, with y upwards as in the game. A replay has bounds but no picture. */
export function groundOf(map, resources) {
  if (!map.terrain) {
    const landmarks = [map.start, ...map.enemy_starts, ...resources.map(([place]) => place)];
    return { bounds: boundsOf(landmarks, 3 * MARGIN), picture: null };
  }
  const { width, height } = map.terrain;
  const [pathing, placement, heights] = ["pathing", "placement", "heights"].map((grid) =>
    bytes(map.terrain[grid]),
  );
  const cells = [];
  for (let index = 0; index < width * height; index++) {
    if ((pathing[index >> 3] | placement[index >> 3]) & (128 >> (index & 7))) {
      cells.push([index % width, Math.floor(index / width), heights[index]]);
    }
  }
  const bounds = boundsOf(cells, MARGIN);
  return { bounds, picture: paint(cells, bounds) };
}

/** Low ground first, so that each level casts its shadow on the one below. */
function paint(cells, { left, top, width, height }) {
  const picture = new OffscreenCanvas(width * DETAIL, height * DETAIL);
  const pen = picture.getContext("2d");
  const levels = [...new Set(cells.map(([, , level]) => level))].sort((a, b) => a - b);
  const paths = new Map(levels.map((level) => [level, new Path2D()]));
  for (const [x, y, level] of cells) {
    paths.get(level).rect((x - left) * DETAIL, (top - y - 1) * DETAIL, DETAIL, DETAIL);
  }
  Object.assign(pen, { shadowColor: "#0007", shadowBlur: DETAIL, shadowOffsetY: DETAIL / 3 });
  for (const [level, path] of paths) {
    const rise = (level - levels[0]) / (levels.at(-1) - levels[0] || 1);
    pen.fillStyle = `rgb(${LOW.map((low, channel) => low + rise * (HIGH[channel] - low))})`;
    pen.fill(path);
  }
  return picture;
}
