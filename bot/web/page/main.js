// Each panel is a function of the game and a loop, so a live game and a saved one draw alike.

import { drawActors } from "./actors.js";
import { drawCharts } from "./charts.js";
import { Coach } from "./coach.js";
import { drawCommentary } from "./commentary.js";
import { byId } from "./dom.js";
import { readFeed } from "./feed.js";
import { Game } from "./game.js";
import { MapView } from "./map.js";
import { drawOverview } from "./overview.js";
import { drawRequests } from "./requests.js";
import { Transport } from "./transport.js";
import { drawTrust } from "./trust.js";

const PANELS = [drawOverview, drawCharts, drawRequests, drawCommentary, drawTrust, drawActors];
const PANELS_EVERY_MS = 150;
const MAP_EVERY_MS = 30; // The game may be running on the same machine.

const game = new Game(await (await fetch("catalogue")).json());
const transport = new Transport(game);
const coach = new Coach(game);
const map = new MapView(game);
let [mapDrawn, panelsDrawn] = [0, 0];

function animate(now) {
  requestAnimationFrame(animate);
  if (now - mapDrawn < MAP_EVERY_MS) return;
  transport.advance(Math.min(1, (now - mapDrawn) / 1000));
  mapDrawn = now;
  if (!game.frame(0)) return;
  map.draw(transport.loop);
  if (now - panelsDrawn < PANELS_EVERY_MS) return;
  panelsDrawn = now;
  const loop = transport.following ? game.end : transport.loop;
  transport.draw();
  coach.draw(loop);
  for (const draw of PANELS) draw(game, loop);
}

requestAnimationFrame(animate);
// Not in `animate`, which a browser stops while the game's window covers it.
readFeed(game, () => {
  coach.announce();
  if (!game.connected && !game.frame(0)) byId("matchup").textContent = "This game never began.";
});
