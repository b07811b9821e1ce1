// Measures and renders the game's lines of text.

const context = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

// Inter's capitals and digits are centred on a line this far above the baseline, in ems.
const MIDDLE = 0.364;

/** @param {number} size In pixels. */
const fontOf = (size) => `${size}px Inter, system-ui, sans-serif`;

/** If the typeface cannot be had, the system's will do. */
export const loadTypeface = () => document.fonts.load(fontOf(16)).catch(() => {});

/**
 * @param {number} size
 * @param {string} text
 */
export function measureText(size, text) {
  context.font = fontOf(size);
  return Math.ceil(context.measureText(text).width);
}

/**
 * @param {number} size
 * @param {string} text
 * @param {number} width
 * @param {number} height
 * @returns {Uint8ClampedArray} Rows of RGBA.
 */
export function renderText(size, text, width, height) {
  const canvas = context.canvas;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  context.clearRect(0, 0, width, height);
  context.font = fontOf(size);
  context.fillStyle = "white";
  context.fillText(text, 0, Math.round(height / 2 + size * MIDDLE));
  return context.getImageData(0, 0, width, height).data;
}
