// Reads the log as the server streams it, for as long as it grows.

export async function readFeed(game, onNews) {
  try {
    const response = await fetch("feed");
    game.live = response.headers.get("Warroom-Live") === "1";
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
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
