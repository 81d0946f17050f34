// Tells a photograph, which is dithered, from a picture of cells, which is read a pixel to a cell.

import { darkScheme } from "./theme.js";

/** An image with a longer side than this is scaled. More cells would take long to go back from. */
const longestSide = 256;

/** The longer side, in cells, that it is scaled to. */
const scaledSide = 160;

/** An image with more colours than this is no picture of cells. */
const mostColours = 16;

/** @param {ImageBitmap} image */
function countColours(image) {
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  if (!pen) return 0;
  pen.drawImage(image, 0, 0);
  return new Set(new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer)).size;
}

/**
 * Returns an image at a pixel to a cell. Dark pixels become live cells, which the dark theme draws light. So there it
 * is inverted, or it would look like a negative.
 * @param {ImageBitmap} image
 * @param {number} scale
 */
async function prepared(image, scale) {
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
  const sheet = new OffscreenCanvas(width, height);
  const pen = sheet.getContext("2d");
  if (!pen) return undefined;
  pen.fillStyle = darkScheme.matches ? "black" : "white"; // what is clear stays dead
  pen.fillRect(0, 0, width, height);
  const scaled = await createImageBitmap(image, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
  pen.drawImage(scaled, 0, 0);
  if (darkScheme.matches) {
    pen.globalCompositeOperation = "difference";
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
  }
  return { image: await sheet.convertToBlob(), width };
}

/**
 * Returns a photograph as it is to be dithered, and nothing for any other file.
 * @param {Blob} file
 */
export async function asPhoto(file) {
  const image = file.type.startsWith("image/") && (await createImageBitmap(file).catch(() => undefined));
  if (!image) return undefined;
  const side = Math.max(image.width, image.height);
  if (side > longestSide) return prepared(image, scaledSide / side);
  return countColours(image) > mostColours ? prepared(image, 1) : undefined;
}
