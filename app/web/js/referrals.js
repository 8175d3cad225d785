// Referrals: one's own with their replies or, for an officer, the queue and the ruling form.

import { call } from "./api.js";
import { badge, button, dotted, h, reporting } from "./dom.js";
import { filtered, inParts, load, moment, onView } from "./panel.js";
import { person, recordLink } from "./records.js";
import { rulingCard } from "./rulings.js";
import { session } from "./session.js";
import { VERDICTS } from "./verdict.js";

const STATES = { waiting: ["회신 대기", "caution"], stale: ["재검토 필요", "bad"], ruled: ["회신 완료", "good"], withdrawn: ["회신 철회", "neutral"] };
const AGES = [[86400, "일"], [3600, "시간"], [60, "분"]];

// Cards whose form is open, so that a draft outlives a look at the answer or at a provision.
const drafts = new Map();

function age(seconds) {
  const [size, unit] = AGES.find(([size]) => seconds >= size) ?? [];
  return size ? `${Math.floor(seconds / size)}${unit} 전` : "방금";
}

const lines = (box) => box.value.split("\n").map((line) => line.trim()).filter(Boolean);

/** The question starts empty: the asker's own words may name a client, and must not be published. */
function rulingForm(referral, changed) {
  const { ruling: last, id } = referral;
  const path = `referrals/${id}/ruling`;
  const outcome = h("span.quiet", { role: "status" });
  const question = h("input", { required: true, maxLength: 4000, value: last?.question ?? "" });
  const wordings = h("textarea", { rows: 2, value: last?.wordings.join("\n") ?? "" });
  const verdict = h("select", { required: true }, h("option", { value: "" }, "고르세요"), Object.entries(VERDICTS).map(([value, [label]]) => h("option", { value, selected: value === last?.verdict }, label)));
  const text = h("textarea", { required: true, rows: 3, maxLength: 4000, value: last?.text ?? "" });
  const grounds = h("textarea", { rows: 2, placeholder: "자본시장법 제55조", value: last?.grounds.join("\n") ?? "" });
  const publish = h("input", { type: "checkbox", checked: Boolean(last?.published) });
  const save = reporting(outcome, "", async () => {
    const body = { question: question.value, wordings: lines(wordings), verdict: verdict.value, text: text.value, grounds: lines(grounds), publish: publish.checked };
    changed({ state: "ruled", ruling: await call(path, { body }) });
  });
  const withdraw = reporting(outcome, "", async () => {
    if (!confirm("이 회신을 철회할까요?")) return;
    await call(path, { method: "DELETE" });
    changed({ state: "withdrawn", ruling: null });
  });
  return h(
    "form.stack.ruling-form",
    { onsubmit: (event) => (event.preventDefault(), save()) },
    h("label", "다른 직원에게 보일 질문 (짧게, 고객이나 직원의 이름 없이)", question),
    h("label", "같은 뜻의 다른 표현 (선택, 한 줄에 하나. 보이지 않고 찾는 데만 씁니다)", wordings),
    h("label", "판단", verdict),
    h("label", "회신 내용", text),
    h("label", "근거 조문 (한 줄에 하나)", grounds),
    h("label.toggle", publish, "같은 것을 묻는 직원에게도 공개"),
    h("div.toolbar", h("button.primary", "회신 저장"), last && button("회신 철회", withdraw), outcome),
  );
}

function referralCard(referral) {
  const { state, ruling, note } = referral;
  const officer = session.info.officer;
  const key = JSON.stringify([referral.id, state, note, ruling?.number]);
  if (drafts.has(key)) return Object.assign(drafts.get(key), { referral });
  const changed = (news) => {
    drafts.delete(key);
    card.replaceWith(referralCard(Object.assign(card.referral, news)));
  };
  const editor = h("details", h("summary", ruling ? "회신 고치기" : "회신하기"));
  editor.addEventListener("toggle", () => (drafts.set(key, card), editor.append(rulingForm(referral, changed))), { once: true });
  const asker = officer && referral.asker && person(referral.asker, referral.vouched);
  const card = h(
    "article.card.referral",
    { referral },
    h("p.tags", badge(STATES[state]), ruling && badge([ruling.published ? "공개" : "비공개", "neutral"]), h("span.quiet", dotted(asker, age(referral.age_seconds), moment(referral.referred_at)))),
    h("h2", recordLink(referral.question.slice(0, 300), referral.kind, referral.trace_id)),
    note && h("p.wording", note),
    ruling && rulingCard(ruling),
    ruling?.stale && h("p.quiet", `바뀐 근거: ${ruling.changed_grounds.join(", ").replaceAll("||", " ")}`),
    officer && editor,
  );
  return card;
}

function cards(referrals) {
  const shown = h("div");
  return [shown, inParts(shown, referrals, referralCard)];
}

function list({ referrals }) {
  if (!referrals.length) return h("p.quiet", "문의가 없습니다. 답변 아래의 ‘준법감시 부서에 문의’로 보낼 수 있습니다.");
  const open = referrals.filter(({ state }) => state === "waiting" || state === "stale");
  const closed = referrals.slice(open.length);
  const box = h("input", { type: "search", placeholder: "질문, 회신, 사람", ariaLabel: "지난 문의 거르기" });
  const words = ({ question, note, asker, ruling }) => [question, note, asker, ruling?.question, ruling?.text];
  return [
    h("h2.section-title", `회신을 기다리는 문의 ${open.length}건`),
    cards(open),
    closed.length > 0 && [h("div.heading.summary", h("h2.section-title", `지난 문의 ${closed.length}건`), box), filtered(box, closed, words, cards)],
  ];
}

export const startReferrals = () => onView("referrals", () => load("referral-list", "referrals", {}, list));
