// Tells a photograph, which is dithered, from a picture of cells, which is read a pixel to a cell.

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
 * Returns the cells across that a photograph is to have, and nothing for any other file.
 * @param {Blob} file
 */
export async function photoWidth(file) {
  const image = file.type.startsWith("image/") && (await createImageBitmap(file).catch(() => undefined));
  if (!image) return undefined;
  const side = Math.max(image.width, image.height);
  if (side > longestSide) return Math.max(1, Math.round((image.width * scaledSide) / side));
  return countColours(image) > mostColours ? image.width : undefined;
}
