// Whether the page around an element is dark. Sites name their themes in too many ways, so this
// looks at their colours.

/** @type {CanvasRenderingContext2D | null | undefined} */
let pixel;

/**
 * From 0 to 255, or `undefined` for a colour that is mostly transparent. A canvas reads every notation.
 * @param {string} colour
 */
function brightness(colour) {
  pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pixel) return undefined;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return alpha > 127 ? 0.3 * red + 0.59 * green + 0.11 * blue : undefined;
}

/** @param {Element} element */
function parentOf(element) {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
}

/**
 * By the nearest background or, where none is painted, by the colour of the text.
 * @param {Element} element
 */
export function isOnDark(element) {
  for (let around = parentOf(element); around; around = parentOf(around)) {
    const ground = brightness(getComputedStyle(around).backgroundColor);
    if (ground !== undefined) return ground < 128;
  }
  return (brightness(getComputedStyle(element).color) ?? 0) > 150;
}

/**
 * Calls `changed` when the page may have changed its theme or its language.
 * @param {Element} probe inherits the page's colour of text, and has a transition for it
 * @param {() => void} changed
 * @param {AbortSignal} signal ends the watch
 */
export function watchPage(probe, changed, signal) {
  probe.addEventListener("transitionend", changed, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
  const observer = new MutationObserver(changed);
  for (const root of [document.documentElement, document.body]) {
    observer.observe(root, { attributes: true });
    root.addEventListener("transitionend", (event) => event.target === root && changed(), { signal });
  }
  signal.addEventListener("abort", () => observer.disconnect());
}
