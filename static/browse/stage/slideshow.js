// Full screen, and the slideshow that runs in it.
import { showView } from "../model/navigation.js";
import { on, state } from "../model/state.js";
import { stepStage } from "./stage.js";

const SLIDE_MS = 4000;
const { classList } = document.body;
let timer = 0;
let cameFrom = "grid";

export const isFullScreen = () => classList.contains("full-screen");
const isPlaying = () => classList.contains("playing");

export function enterFullScreen() {
  cameFrom = state.view;
  showView(state.view === "grid" ? "loupe" : state.view);
  if (state.view === "grid") return;
  classList.add("full-screen");
  // Where the browser has no full screen, as on an iPhone, the photo still fills the window.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

export function leaveFullScreen(view = cameFrom) {
  if (!isFullScreen()) return;
  classList.remove("full-screen", "playing");
  clearTimeout(timer);
  if (document.fullscreenElement) document.exitFullscreen();
  showView(view);
}

export function toggleSlideshow() {
  if (!isFullScreen()) enterFullScreen();
  if (!isFullScreen()) return;
  showView("loupe");
  classList.toggle("playing");
  awaitNextSlide();
}

function awaitNextSlide() {
  clearTimeout(timer);
  if (!isPlaying()) return;
  timer = setTimeout(() => {
    const shown = state.active;
    stepStage(1);
    if (state.active === shown) stepStage(-Infinity);
  }, SLIDE_MS);
}

on("selection", (detail) => detail?.unasked || awaitNextSlide());
on("view", () => state.view === "grid" && leaveFullScreen("grid"));
document.addEventListener("fullscreenchange", () => document.fullscreenElement || leaveFullScreen());
