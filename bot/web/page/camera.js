// Which part of the map is in view. A bot's drawing is too fine to read on the whole of it.

import { byId } from "./dom.js";

const CLOSEST = 16;
const WHEEL_PER_DOUBLING = 300;

export class Camera {
  // In shares of the canvas, so that a view outlasts a change of its size.
  zoom = 1;
  x = 0;
  y = 0;

  listen(canvas) {
    const place = (event) => [
      event.offsetX / canvas.clientWidth,
      event.offsetY / canvas.clientHeight,
    ];
    const zoomBy = (factor, [x, y] = [0.5, 0.5]) => {
      const change = Math.max(1, Math.min(CLOSEST, this.zoom * factor)) / this.zoom;
      this.zoom *= change;
      this.#move(x - (x - this.x) * change, y - (y - this.y) * change);
      canvas.classList.toggle("zoomed", this.zoom > 1);
    };
    byId("zoom-in").onclick = () => zoomBy(2);
    byId("zoom-out").onclick = () => zoomBy(0.5);
    canvas.ondblclick = (event) => zoomBy(2, place(event));
    canvas.onwheel = (event) => {
      const pageScrolls = document.documentElement.scrollHeight > innerHeight;
      if (pageScrolls && !event.ctrlKey) return;
      event.preventDefault();
      zoomBy(2 ** (-event.deltaY / WHEEL_PER_DOUBLING), place(event));
    };

    let held;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      held = place(event);
    };
    canvas.onlostpointercapture = () => (held = undefined);
    canvas.addEventListener("pointermove", (event) => {
      if (!held) return;
      const [from, to] = [held, (held = place(event))];
      this.#move(this.x + to[0] - from[0], this.y + to[1] - from[1]);
    });
  }

  aim(pen) {
    pen.setTransform(
      this.zoom,
      0,
      0,
      this.zoom,
      this.x * pen.canvas.width,
      this.y * pen.canvas.height,
    );
  }

  #move(x, y) {
    [this.x, this.y] = [x, y].map((share) => Math.max(1 - this.zoom, Math.min(0, share)));
  }
}
