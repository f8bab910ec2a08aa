// Changes go to the server one at a time, so that they are stored, and undone, in the order they were made.
import { api } from "../../shell/api.js";
import { emit } from "./state.js";

let queue = Promise.resolve();
let pending = 0;

export const isSaving = () => pending > 0;

/** Makes a request once the changes before it are stored. */
export function inTurn(request) {
  const answer = queue.then(request);
  queue = answer.catch(() => {});
  return answer;
}

export async function save(method, path, body) {
  pending++;
  try {
    return await inTurn(() => api(method, path, body));
  } catch (error) {
    throw new Error(`Not saved. ${error.message}`);
  } finally {
    if (--pending === 0) emit("saved");
  }
}

addEventListener("beforeunload", (event) => pending && event.preventDefault());
