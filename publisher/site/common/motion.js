// Animation that never holds up play: the game has already moved on, and this only catches up.

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Calls `draw` on each frame with a progress from 0 to 1, and always last with 1.
 * @param {number} duration In milliseconds.
 * @param {(progress: number) => void} draw
 * @returns {() => void} Skips to the end.
 */
export function animate(duration, draw) {
  const start = performance.now();
  let over = false;
  const skip = () => {
    if (over) return;
    over = true;
    draw(1);
  };
  const frame = () => {
    const progress = (performance.now() - start) / duration;
    if (over || progress >= 1) return skip();
    draw(progress);
    requestAnimationFrame(frame);
  };
  if (duration === 0 || prefersStillness()) skip();
  else frame();
  return skip;
}
