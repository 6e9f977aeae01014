// The browser decodes photos, as Pillow cannot run here.

const LONGEST_SIDE = 4200; // as the reader would make it

/**
 * Upright, as a PPM file. What the browser cannot decode, such as a PDF, stays as it is.
 * @param {Blob} photo
 */
export async function asPixels(photo) {
  const bitmap = await createImageBitmap(photo).catch(() => undefined);
  if (!bitmap) return photo;
  const zoom = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * zoom));
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) return photo;
  canvas.fillStyle = "white";
  canvas.fillRect(0, 0, width, height);
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const rgba = canvas.getImageData(0, 0, width, height).data;
  const rgb = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
  return new Blob([`P6 ${width} ${height} 255\n`, rgb]);
}
