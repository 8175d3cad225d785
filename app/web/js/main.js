import { startAsk } from "./ask.js";
import { startCheck } from "./check.js";
import { byId } from "./dom.js";
import { startProvision } from "./provision.js";
import { startSession } from "./session.js";
import { startSources } from "./sources.js";

function showView(event) {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    document.querySelector(link.hash).hidden = link !== current;
  }
  document.title = `${current.textContent} · 준법`;
  if (event) byId(`${current.hash.slice(1)}-title`).focus();
  scrollTo(0, 0);
  dispatchEvent(new Event("view"));
}

/** A double-click is one click, but on the buttons that are there to be pressed again and again. */
function dropSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button:not(.repeats)")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", dropSecondClick, { capture: true });
startProvision();
startAsk();
startCheck();
startSources();
addEventListener("hashchange", showView);
showView();
startSession();
