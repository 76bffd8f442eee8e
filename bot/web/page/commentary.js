// Every remark so far, and the newest as a caption on the map.

import { byId, el, fill, fillList } from "./dom.js";
import { LOOPS_PER_SECOND, timestamp } from "./words.js";

const CAPTION_LASTS = 12 * LOOPS_PER_SECOND;

const speaker = ({ persona, source }) =>
  el("span.label", source === "rules" ? persona : `${persona} · ${source}`);

export function drawCommentary(game, loop) {
  const remarks = game.all("Remark").upTo(loop).reverse();
  fillList(byId("commentary"), remarks, (remark) => remark.id, (row, remark) => {
    row.className = remark.seat;
    fill(row, remark.id, () => [
      el("time", timestamp(remark.loop)),
      el("p", remark.text, " ", speaker(remark)),
    ]);
  });

  const [newest] = remarks;
  byId("caption").hidden = !newest || loop - newest.at > CAPTION_LASTS;
  if (newest) fill(byId("caption"), newest.id, () => [speaker(newest), " ", newest.text]);
}
