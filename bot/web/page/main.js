// Each panel is a function of the game and a loop, so a live game and a saved one draw alike.

import { drawActors } from "./actors.js";
import { drawCharts } from "./charts.js";
import { Coach } from "./coach.js";
import { drawCommentary } from "./commentary.js";
import { byId } from "./dom.js";
import { readFeed } from "./feed.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keys.js";
import { drawLead } from "./lead.js";
import { MapView } from "./map.js";
import { drawOverview } from "./overview.js";
import { drawRequests } from "./requests.js";
import { Transport } from "./transport.js";
import { drawTrust } from "./trust.js";
import { VisitorPanels } from "./visitor.js";

const PANELS = [
  drawOverview,
  drawLead,
  drawCharts,
  drawRequests,
  drawCommentary,
  drawTrust,
  drawActors,
];
const DRAW_EVERY_MS = 30; // The game may be running on the same machine.
const PANELS_EVERY_MS = 250; // Or as soon as the clock passes an entry.

const load = async (name) => (await fetch(name)).json();
const game = new Game(...(await Promise.all(["catalogue", "chances"].map(load))));
const transport = new Transport(game);
const coach = new Coach(game);
const map = new MapView(game);
listenToKeys(transport);
let [drawn, panelsDrawn, entriesShown] = [0, 0, 0];
let visitor;

function animate(now) {
  requestAnimationFrame(animate);
  if (now - drawn < DRAW_EVERY_MS) return;
  transport.advance(Math.min(1, (now - drawn) / 1000));
  drawn = now;
  if (!game.frame(0)) return;
  if (!panelsDrawn && game.isBattle) {
    byId("speed").value = 1; // It is over in seconds.
    transport.seek(0);
  }
  if (game.isVisitor) visitor ??= new VisitorPanels(game, transport);
  const { loop } = transport;
  transport.draw();
  map.draw(loop);
  coach.draw(loop);
  if (game.count(loop) === entriesShown && now - panelsDrawn < PANELS_EVERY_MS) return;
  [panelsDrawn, entriesShown] = [now, game.count(loop)];
  for (const draw of PANELS) draw(game, loop);
  visitor?.draw(loop);
}

requestAnimationFrame(animate);
// Not in `animate`, which a browser stops while the game's window covers it.
readFeed(game, () => {
  coach.announce();
  if (game.connected || game.frame(0)) return;
  byId("matchup").textContent = game.lost ? "The connection was lost." : "This game never began.";
});
