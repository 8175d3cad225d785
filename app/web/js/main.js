import { address, href } from "./address.js";
import { startAsk } from "./ask.js";
import { startCheck } from "./check.js";
import { byId } from "./dom.js";
import { startIdentity } from "./identity.js";
import { startOfficer } from "./officer.js";
import { startProvision } from "./provision.js";
import { startReading } from "./reading.js";
import { startHistory } from "./records.js";
import { startReferrals } from "./referrals.js";
import { startSession } from "./session.js";
import { startSources } from "./sources.js";

let place = null;

/** A provision opens over a view, and leaves it as it is. */
function showView(event) {
  const { view, item, parameters: { provision, as_of, at, ...own } } = address();
  if (place === href(view, item, own) && !(history.state?.afresh && event?.type === "address")) return;
  place = href(view, item, own);
  const sections = [...document.querySelectorAll("main > section")];
  const current = sections.find(({ id }) => id === view) ?? sections[0];
  for (const section of sections) section.hidden = section !== current;
  for (const link of document.querySelectorAll("nav a")) {
    const [, name] = link.hash.match(/#(\w+)/);
    link.ariaCurrent = name === (current.id === "source" ? "sources" : current.id) ? "page" : null;
    if (name === view) link.href = place; // coming back to a view finds it as it was left
    if (link.ariaCurrent) document.title = `${link.textContent} · 준법`;
  }
  if (event?.type !== "address") {
    if (event) byId(`${current.id}-title`).focus();
    scrollTo(0, 0);
  }
  dispatchEvent(new Event("view"));
}

/** A double-click is one click, but on the buttons that are there to be pressed again and again. */
function dropSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button:not(.repeats)")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", dropSecondClick, { capture: true });
startIdentity();
startProvision();
startAsk();
startCheck();
startSources();
startReading();
startHistory();
startReferrals();
startOfficer();
for (const name of ["popstate", "address"]) addEventListener(name, showView);
showView();
startSession();
