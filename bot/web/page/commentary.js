// Every remark so far, and the newest as a caption, for a phone on which the list is out of sight.

import { byId, el, fill, fillList } from "./dom.js";
import { timestamp } from "./words.js";

const speaker = ({ persona, source }) =>
  el("span.label", source === "rules" ? persona : `${persona} · ${source}`);

export function drawCommentary(game, loop) {
  const remarks = game.all("Remark").upTo(loop).reverse();
  fillList(
    byId("commentary"),
    remarks,
    (remark) => remark.id,
    (row, remark) => {
      row.className = remark.seat;
      fill(row, remark.id, () => [
        el("time", timestamp(remark.loop)),
        el("p", remark.text, " ", speaker(remark)),
      ]);
    },
  );

  const [newest] = remarks;
  fill(byId("caption"), newest?.id ?? "", () =>
    newest ? [speaker(newest), " ", newest.text] : [],
  );
}
