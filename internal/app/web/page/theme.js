// The colours of style.css, for what is drawn on a canvas.

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** @type {Record<string, string>} Asking for a style is too slow to do in each frame. */
const colours = {};

/**
 * Returns a colour as #rrggbb.
 * @param {string} name
 */
export function colour(name) {
  const key = `${name} ${darkScheme.matches}`;
  colours[key] ??= getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return colours[key];
}
