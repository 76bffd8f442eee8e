// Reads the log as the server streams it, for as long as it grows.

export async function readFeed(game, onNews) {
  const broken = () => {
    game.lost = true;
    return { done: true };
  };
  try {
    const response = await fetch("feed").catch(broken);
    if (game.lost) return;
    game.live = response.headers.get("Warroom-Live") === "1";
    game.canDecline = response.headers.get("Warroom-Decline") === "1";
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const next = () => reader.read().catch(broken);
    let unfinished = "";
    for (let read = await next(); !read.done; read = await next()) {
      const lines = (unfinished + read.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) game.add(JSON.parse(line));
      onNews();
    }
  } finally {
    game.live = game.connected = false;
    onNews();
  }
}
