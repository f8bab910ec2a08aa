// Getting a shot from the phone, and making it small enough to send quickly.
const dialog = document.getElementById("viewfinder");
const [frame, video] = [dialog.querySelector(".frame"), dialog.querySelector("video")];
const SENT_SIDE = 1280;

function jpegOf(source, [left, top, width, height], longSide) {
  const scale = Math.min(1, longSide / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "white" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(source, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

/** What the browser cannot decode, such as RAW, goes as it is. */
export async function shrunk(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  return bitmap ? jpegOf(bitmap, [0, 0, bitmap.width, bitmap.height], SENT_SIDE) : file;
}

/** Browsers offer a live camera to secure pages only. */
export const hasViewfinder = () => Boolean(navigator.mediaDevices);

/** A live view in the exemplar's shape, under its `ghost`. Gives the shot, or null if cancelled. */
export async function shootUnder(ghost, aspect) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 2560 } });
  frame.style.setProperty("--aspect", aspect);
  frame.replaceChildren(video, ghost);
  video.srcObject = stream;
  dialog.returnValue = "";
  dialog.showModal();
  try {
    await video.play();
    if (dialog.open) await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
    if (dialog.returnValue !== "shoot") return null;
    const width = Math.min(video.videoWidth, video.videoHeight * aspect);
    const seen = [(video.videoWidth - width) / 2, (video.videoHeight - width / aspect) / 2, width, width / aspect];
    return new File([await jpegOf(video, seen, Number.POSITIVE_INFINITY)], `shot-${Date.now()}.jpg`);
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
