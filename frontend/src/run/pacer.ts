const FRAME_MS = 17;
const MAX_REST_MS = 1000;
/** Drawing rests this many times as long as it worked, which leaves the page free to receive and to answer. */
const REST_FACTOR = 6;

/** Returns a function that asks for a redraw: at once after a lull, and in a flood only as often as the device can afford. */
export function paced(draw: () => void): () => void {
  let resting = false;
  let wanted = false;

  function request() {
    wanted = resting;
    if (resting) return;
    resting = true;
    const started = performance.now();
    draw();
    // By the second frame, the first has been painted.
    requestAnimationFrame(() =>
      requestAnimationFrame(() => {
        const overrun = performance.now() - started - 2 * FRAME_MS;
        setTimeout(wake, Math.min(MAX_REST_MS, overrun * REST_FACTOR));
      }),
    );
  }
  function wake() {
    resting = false;
    if (wanted) request();
  }
  return request;
}
