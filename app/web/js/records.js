// Earlier answers and checks: each at its own address, and the list of one's own.

import { address, go, href } from "./address.js";
import { call } from "./api.js";
import { badge, byId, failure, fill, h } from "./dom.js";
import { load, moment, onView, pages } from "./panel.js";
import { session, userId } from "./session.js";
import { VERDICTS } from "./verdict.js";

const OUTCOMES = {
  ...VERDICTS,
  answered: ["답변", "info"],
  no_grounds: ["근거 없음", "neutral"],
  match: ["일치", "good"],
  mismatch: ["불일치", "bad"],
  partial: ["일부 확인", "caution"],
  unverifiable: ["확인 불가", "neutral"],
  helpful: ["도움이 됨", "neutral"],
  unhelpful: ["도움이 안 됨", "caution"],
  referred: ["문의", "neutral"],
  withdrawn: ["회신 철회", "neutral"],
  exported: ["내보냄", "neutral"],
  pruned: ["기록 정리", "neutral"],
};

export const recordLink = (label, kind, traceId) => h("a", { href: href(kind === "check" ? "check" : "ask", traceId) }, label);
export const person = (name, vouched) => `${name} (${vouched ? "로그인 확인" : "확인되지 않은 이름"})`;

export function recordRow({ kind, trace_id: id, outcome, asked, at, caller, user_id: user, vouched }, ...details) {
  const who = user ? person(user, vouched) : caller;
  const opens = !["export", "prune"].includes(kind);
  return h("li", h("p", badge(OUTCOMES[outcome] ?? [outcome, "neutral"]), " ", opens && recordLink(asked || "원래 기록", kind, id)), h("p.quiet", moment(at), who && ` · ${who}`), details);
}

/** Shows the record that a view's address names. Returns what to call when a new reply is on screen. */
export function recorded(view, target, show, clear) {
  let shown = "";
  const open = async ({ item }) => {
    if (item === shown) return;
    shown = item;
    clear();
    if (!item) return;
    try {
      const { records } = await call(`audit/${encodeURIComponent(item)}`);
      const record = records.find(({ kind }) => kind === "answer" || kind === "check");
      if (shown !== item || target.hasChildNodes()) return;
      if (!record) throw { code: "not_found", message: "보존 기간이 지나 지워진 기록입니다." };
      if ((record.kind === "check") !== (view === "check")) return location.replace(recordLink("", record.kind, item).href);
      show(record.content);
      const mine = record.caller === session.info.caller && (record.content.vouched ? record.user_id : null) === session.info.user;
      if (!mine) for (const control of target.querySelectorAll(".actions, .refer")) control.remove();
      target.prepend(h("p.note.info.then", `${moment(record.recorded_at)}에 기록된 내용입니다. 그 뒤에 바뀐 조문은 반영되어 있지 않습니다.`));
    } catch (error) {
      if (shown === item) fill(target, failure(error, () => ((shown = ""), open({ item }))));
    }
  };
  onView(view, open);
  return (traceId) => {
    const hash = href(view, (shown = traceId));
    const { view: current, parameters } = address();
    if (current !== view) document.querySelector(`nav a[href^="#${view}"]`).href = hash;
    // A provision that was opened during the wait stays open, and is not loaded again.
    else if (parameters.provision) history.replaceState(history.state, "", href(view, traceId, parameters));
    else go(hash);
  };
}

export function startHistory() {
  const row = ({ content: { request }, caller, user_id, ...record }) =>
    recordRow({ ...record, at: record.recorded_at, asked: (request.query ?? request.text).slice(0, 200) });
  onView("history", () => {
    for (const kind of ["answer", "check"]) {
      const parameters = { kind, limit: kind === "check" ? 10 : 30, user_id: session.info.user ? null : userId() };
      load(`history-${kind}`, "audit", parameters, pages("audit", row, "아직 없습니다."));
    }
    byId("history-shared").hidden = Boolean(session.info.user);
  });
}
