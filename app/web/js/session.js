// What every view shares: the server's facts, who is asking, and the day.

import { call, NO_DAY } from "./api.js";
import { byId, failure, fill } from "./dom.js";

export const session = { info: null };

const picker = byId("as-of");
const dialog = byId("identity");

export const userId = () => sessionStorage.getItem("user-id") || null;

/** Null for today, so that a tab left open overnight does not ask about yesterday's law. */
export function asOf() {
  if (!picker.validity.valid) return session.info || picker.value || picker.validity.badInput ? NO_DAY : null;
  return picker.value === session.info?.today ? null : picker.value;
}

/** Call before showing a reply. If it is for today and midnight has passed, the picker follows. */
export function keepDay(reply) {
  if (asOf() || !session.info || reply.as_of <= session.info.today) return;
  picker.value = session.info.today = reply.as_of;
  dayChanged();
}

function showDay() {
  const day = asOf();
  byId("date-notice").hidden = !day;
  byId("date-notice").firstElementChild.textContent = day === NO_DAY ? day : `오늘이 아니라 ${day}에 시행 중인 문언을 기준으로 합니다.`;
}

function dayChanged() {
  showDay();
  dispatchEvent(new Event("day"));
}

function askIdentity(message) {
  byId("identity-message").textContent = message;
  if (dialog.open) return;
  for (const id of ["api-key", "user-id"]) byId(id).value = sessionStorage.getItem(id) ?? "";
  dialog.returnValue = "";
  dialog.showModal();
}

async function connect() {
  try {
    const info = await call("info");
    const day = asOf();
    session.info = info;
    if (!day) picker.value = info.today;
    byId("corpus-notice").hidden = !info.notices.length;
    byId("corpus-notice").textContent = info.notices.join(" ");
    fill(byId("server-state"));
    showDay();
    dispatchEvent(new Event("connected"));
  } catch (error) {
    fill(byId("server-state"), failure(error, connect));
  }
}

export function startSession() {
  picker.onchange = dayChanged;
  byId("date-notice").lastElementChild.onclick = () => {
    picker.value = session.info?.today ?? "";
    dayChanged();
  };
  byId("open-identity").onclick = () => askIdentity("");
  addEventListener("unauthorized", () =>
    askIdentity(sessionStorage.getItem("api-key") ? "API 키가 올바르지 않습니다." : "관리자에게 받은 API 키를 입력하세요."),
  );
  dialog.onclose = () => {
    if (dialog.returnValue !== "save") return;
    for (const id of ["api-key", "user-id"]) sessionStorage.setItem(id, byId(id).value.trim());
    dispatchEvent(new Event("identity"));
    connect();
  };
  connect();
}
