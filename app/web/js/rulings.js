// An officer's ruling as staff see it, and the button that asks for one.

import { call } from "./api.js";
import { badge, button, dotted, h, reporting } from "./dom.js";
import { idLink } from "./provision.js";
import { session } from "./session.js";
import { VERDICTS } from "./verdict.js";

const STALE = "근거 조문이 바뀌어 재검토 중입니다. 승인된 내용으로 보지 마세요.";
const THEN = "그때 표시된 회신입니다. 지금도 유효한지는 다시 질문해 확인하세요.";

export const rulingText = ({ stale, officer, ruled_on: day, question, verdict, text }) =>
  stale ? `※ ${question}: ${STALE}` : `[준법감시 회신 · ${officer} · ${day}] ${question}\n[${VERDICTS[verdict][0]}] ${text}`;

/** `then`: it comes from a record, and may since have been withdrawn. */
export function rulingCard(ruling, then = false) {
  const approved = !ruling.stale && !then;
  const words = h("p.wording", `${approved ? "" : `[${VERDICTS[ruling.verdict][0]}] `}${ruling.text}`);
  return h(
    `article.card.ruling.${approved ? VERDICTS[ruling.verdict][1] : "neutral"}`,
    h("p.tags", h("strong", approved ? "준법감시 회신" : "지난 회신"), approved && badge(VERDICTS[ruling.verdict]), h("span.quiet", dotted(ruling.officer, ruling.ruled_on))),
    h("h3", ruling.question),
    approved ? words : [h("p.note.caution", ruling.stale ? STALE : THEN), h("details", h("summary", "지난 내용"), words)],
    ruling.grounds.length > 0 && h("p.links", h("span.quiet", "근거"), ruling.grounds.map((id) => idLink(id))),
    approved && h("p.quiet", "이 회신은 위 질문에 한합니다. 사정이 다르면 따로 문의하세요."),
  );
}

export function referBox(traceId) {
  const outcome = h("span.quiet", { role: "status" });
  const note = h("input", { placeholder: "사정이나 기한 (선택)", ariaLabel: "문의 메모", maxLength: 4000 });
  const done = session.info?.referrals ? "문의했습니다. 회신은 ‘문의’ 화면에서 볼 수 있습니다." : "문의를 남겼으나 받을 담당자가 없습니다. 관리자에게 알려 주세요.";
  const send = reporting(outcome, done, async () => {
    await call("referrals", { body: { trace_id: traceId, note: note.value } });
    form.hidden = true;
    open.focus();
  });
  const form = h("form.toolbar.reason", { hidden: true, onsubmit: (event) => (event.preventDefault(), send()) }, note, h("button.primary", "문의 접수"));
  const open = button("준법감시 부서에 문의", () => ((form.hidden = false), note.focus()));
  return h("div.refer.stack", h("div.toolbar", open, outcome), form);
}
