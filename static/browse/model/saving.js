// Changes go to the server one at a time, so that they are stored, and undone, in the order they were made.
import { api } from "../../shell/api.js";
import { emit } from "./state.js";

let queue = Promise.resolve();
let pending = 0;

export const isSaving = () => pending > 0;

export async function save(method, path, body) {
  pending++;
  const answer = queue.then(() => api(method, path, body));
  queue = answer.catch(() => {});
  try {
    return await answer;
  } catch (error) {
    throw new Error(`Not saved. ${error.message}`);
  } finally {
    if (--pending === 0) emit("saved");
  }
}

addEventListener("beforeunload", (event) => pending && event.preventDefault());
