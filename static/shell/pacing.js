export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs `work` now or, if it is running or resting, once more afterwards, however often it is called meanwhile. */
export function paced(work, restMs = 0) {
  let [busy, wanted] = [false, false];
  return async function run() {
    wanted = busy;
    if (busy) return;
    busy = true;
    try {
      await work();
    } finally {
      if (restMs) await pause(restMs);
      busy = false;
      if (wanted) run();
    }
  };
}
