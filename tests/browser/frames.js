// Counts the frames that the page asks for.

export const countFrames = (page) =>
  page.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.framesAsked = 0;
    window.requestAnimationFrame = (draw) => (window.framesAsked++, request(draw));
  });

export const framesInAWhile = (page, ms = 300) =>
  page.evaluate(async (ms) => {
    const before = window.framesAsked;
    await new Promise((resolve) => setTimeout(resolve, ms));
    return window.framesAsked - before;
  }, ms);
