// Who is connected. When that changes, nothing of the last person's stays on the page.

import { call } from "./api.js";
import { byId } from "./dom.js";
import { session, userId } from "./session.js";

const identityOf = (info) => JSON.stringify([info.caller, info.user, info.officer, sessionStorage.getItem("api-key") || "", userId()]);
const startAfresh = () => location.replace(location.pathname);

let known = null;

function showWho() {
  const { caller, user, officer } = session.info;
  if ((known ??= identityOf(session.info)) !== identityOf(session.info)) return startAfresh();
  const key = caller === "(local)" ? "이 컴퓨터" : caller;
  byId("who").textContent = `${user ?? (userId() ? `${userId()} (${key})` : key)}${officer ? " · 준법감시" : ""}`;
  byId("open-identity").hidden = Boolean(user);
  document.querySelector('nav a[href^="#officer"]').hidden = !officer;
}

/** Someone else may have signed in from another tab. The proxy answers for one who signed out. */
async function lookAgain() {
  if (!known || document.hidden) return;
  const signedOut = (error) => session.info.user && ["unauthorized", "no_user"].includes(error.code);
  if (await call("info").then((info) => identityOf(info) !== known, signedOut)) startAfresh();
}

export function startIdentity() {
  addEventListener("connected", showWho);
  addEventListener("identity", () => known && identityOf(session.info) !== known && startAfresh());
  for (const name of ["focus", "visibilitychange"]) addEventListener(name, lookAgain);
}
