// Large renditions, loaded and decoded before they are needed.
import { image, renditionUrl } from "../widgets/picture.js";

const KEPT = 8;
const images = new Map(); // By URL, the last used last.

export const isLoaded = (photo, size) => images.get(renditionUrl(photo, size))?.classList.contains("loaded");

export function rendition(photo, size) {
  const url = renditionUrl(photo, size);
  let found = images.get(url);
  if (!found) {
    found = image(url, { decoding: "sync" });
    found.decode().catch(() => images.get(url) === found && images.delete(url));
  }
  images.delete(url);
  images.set(url, found);
  for (const [oldUrl, old] of [...images].slice(0, -KEPT)) {
    if (old.isConnected) continue;
    images.delete(oldUrl);
    old.removeAttribute("src");
  }
  return found;
}
