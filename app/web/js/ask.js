// Ask: the lanes and the evidence as they are found, then the verified answer.

import { call, events } from "./api.js";
import { badge, button, byId, copyText, failure, fill, h, latestOnly, notes, reporting, setStatus } from "./dom.js";
import { citationCard, citationLink, citationName, citationText } from "./citation.js";
import { provisionLink } from "./provision.js";
import { recorded, recordLink } from "./records.js";
import { referBox, rulingCard, rulingText } from "./rulings.js";
import { asOf, keepDay, userId } from "./session.js";
import { closingText, degradedBadge, footer, VERDICTS } from "./verdict.js";

const STAGES = { synthesize: "근거를 읽고 답변을 쓰는 중입니다", verify: "답변을 원문과 대조하는 중입니다" };
const EXAMPLES = [
  "65세 고객에게 레버리지 ETF 권유 가능한가요?",
  "고객의 손실을 보전해 줘도 되나요?",
  "펀드 판매수수료는 얼마까지 받을 수 있나요?",
  "고령투자자 불완전판매 분쟁조정 사례가 있나요?",
];
const CANDIDATES_SHOWN = 3;

const nextSignal = latestOnly();
const form = byId("ask-form");
const question = byId("question");
const status = byId("ask-status");
const remember = recorded("ask", byId("answer"), ({ request, reply }) => showAnswer(request, reply, true), () => (nextSignal(), reset()));
let following = null;

/** Candidates are not yet reranked, so they fold away once the evidence has been chosen. */
function showLanes(opened, found, day, citations) {
  const candidate = ({ evidence_id: id, title }) =>
    h("li", provisionLink(title || id.split("||")[1], id, day), h("p.quiet", id.replace("||", " ")));
  const chosen = (citation) =>
    h("li", citationLink(`[${citations.indexOf(citation) + 1}] ${citation.title || citation.citation_id}`, citation, day), h("p.quiet", citationName(citation)));
  const lane = (name) => {
    const heading = (state) => h("h3", name, h("span.quiet", state));
    const cited = citations?.filter((citation) => citation.lane === name);
    if (!opened.lanes.includes(name) && !cited?.length) return h("li.lane", heading("찾지 않음"));
    const candidates = found.get(name);
    if (!cited) {
      const state = !candidates ? "찾는 중" : candidates.length ? "검색함" : "후보 없음";
      return h("li.lane.open", heading(state), h("ul", candidates?.slice(0, CANDIDATES_SHOWN).map(candidate)));
    }
    const others = (candidates ?? []).filter(({ evidence_id: id }) => !cited.some((citation) => citation.evidence_id === id));
    return h(
      "li.lane.open",
      heading(cited.length ? `근거 ${cited.length}건` : "고른 근거 없음"),
      h("ul", cited.map(chosen)),
      others.length > 0 && h("details", h("summary.quiet", "고르지 않은 후보"), h("ul", others.map(candidate))),
    );
  };
  fill(byId("lanes"), h("h2", "분야별 검색"), h("p.quiet", opened.reasoning), h("ul", ["규정", "법규", "사례"].map(lane)));
}

function showEvidence(citations, day) {
  const cards = citations.map((citation, index) => citationCard(citation, day, index + 1));
  fill(byId("evidence"), cards.length > 0 && h("h2.section-title", `근거 ${cards.length}건`), cards);
}

function withCitations(asked, answer) {
  const cited = answer.citations.map((citation, index) => `[${index + 1}] ${citationText(citation)}`);
  const verdict = answer.verdict ? `[${VERDICTS[answer.verdict][0]}] ` : "";
  const opening = [`질문: ${asked}`, ...answer.notices.map((notice) => `※ ${notice}`), verdict + answer.summary];
  return [...(answer.rulings ?? []).map(rulingText), opening.join("\n"), ...cited, closingText(answer)].join("\n\n");
}

/** The last word counts, so votes go in turn, none twice, and a no repeats the reason given before. */
function rater(traceId) {
  let [turn, reason, recorded] = [Promise.resolve()];
  const send = async (helpful, comment) => {
    reason = comment ?? reason;
    const body = { trace_id: traceId, helpful, comment: helpful ? undefined : reason, user_id: userId() };
    if (JSON.stringify(body) !== recorded) await call("feedback", { body });
    recorded = JSON.stringify(body);
  };
  return (...vote) => (turn = turn.catch(() => {}).then(() => send(...vote)));
}

function actions(asked, answer) {
  const outcome = h("span.quiet", { role: "status" });
  const rate = rater(answer.trace_id);
  const reason = h("input", { placeholder: "무엇이 빠졌거나 틀렸나요? (선택)", ariaLabel: "도움이 되지 않은 이유", maxLength: 1000, required: true });
  const why = h("form.toolbar.reason", { hidden: true }, reason, h("button", "보내기"));
  const explain = reporting(outcome, "이유를 기록했습니다.", async () => {
    await rate(false, reason.value);
    votes[1].focus();
    why.hidden = true;
  });
  why.onsubmit = (event) => {
    event.preventDefault();
    explain();
  };
  const votes = [true, false].map((helpful) => {
    const send = async () => {
      await rate(helpful);
      for (const other of votes) other.ariaPressed = String(other === vote);
      why.hidden = helpful;
    };
    const vote = button(helpful ? "도움이 됨" : "도움이 안 됨", reporting(outcome, "의견을 기록했습니다.", send));
    vote.ariaPressed = "false";
    return vote;
  });
  const copy = reporting(outcome, "복사했습니다.", () => copyText(withCitations(asked, answer)));
  const further = button("이어서 묻기", () => follow({ asked, traceId: answer.trace_id }));
  return [h("div.toolbar.actions", button("근거와 함께 복사", copy), further, votes, outcome), why];
}

/** The next question is read with this one. Null: it stands alone. */
function follow(earlier) {
  following = earlier;
  fill(byId("following"), earlier && [h("span.quiet", `이어서 묻는 중: ${earlier.asked}`), button("새 질문으로", () => follow(null))]);
  byId("following").hidden = !earlier;
  if (!earlier) return;
  question.value = "";
  question.focus();
}

function showNearest(nearest, day) {
  const item = ({ evidence_id: id, source_name: source, citation_id: place, title }) => h("li", provisionLink(`${source} ${place} ${title}`, id, day));
  fill(byId("evidence"), h("h2.section-title", "가장 가까운 자료 (이 질문의 답이 아닙니다)"), h("ul", nearest.map(item)));
}

function showAnswer({ query: asked, follows }, answer, fromRecord = false) {
  const unjudged = answer.status === "answered" ? ["원문 인용", "info"] : ["근거를 찾지 못함", "neutral"];
  const [label, tone] = VERDICTS[answer.verdict] ?? unjudged;
  fill(
    byId("answer"),
    answer.rulings?.map((ruling) => rulingCard(ruling, fromRecord)),
    h(
      `article.card.verdict.${tone}`,
      h("p.tags", badge([label, tone]), degradedBadge(answer), h("span.quiet", asked), follows && recordLink("앞선 질문", "answer", follows)),
      h("h2.conclusion", answer.summary.split("\n")[0]),
      answer.summary.includes("\n") && h("p.opening", answer.summary.replace(/.*\n/, "")),
      answer.notices.length > 0 && h("div", notes(answer.notices)),
      footer(answer),
      actions(asked, answer),
      referBox(answer.trace_id),
    ),
  );
  byId("examples").hidden = true;
  showEvidence(answer.citations, answer.as_of);
  if (answer.nearest?.length) showNearest(answer.nearest, answer.as_of);
  follow(null);
  setStatus(status, `답변이 나왔습니다: ${label}`, false);
  status.classList.add("unseen");
}

function reset(message = "", busy = false) {
  for (const id of ["answer", "evidence", "lanes"]) fill(byId(id));
  status.classList.remove("unseen");
  setStatus(status, message, busy);
  byId("ask-stop").hidden = !busy;
  byId("examples").hidden = busy;
}

async function ask() {
  const asked = question.value.trim();
  if (!asked) return question.focus();
  const signal = nextSignal();
  const lanes = new FormData(form).getAll("lane");
  const day = asOf();
  const body = { query: asked, follows: following?.traceId, lanes: lanes.length ? lanes : null, as_of: day, user_id: userId() };
  const found = new Map();
  let opened = { lanes: [], reasoning: "" };
  reset("근거를 찾는 중입니다", true);
  try {
    for await (const [name, data] of events("query/stream", { body, signal })) {
      if (name === "answer") keepDay(data);
      if (name === "lanes") showLanes((opened = data), found, day);
      if (name === "lane") showLanes(opened, found.set(data.lane, data.found), day);
      if (name === "evidence") showEvidence(data.citations, day);
      if (name === "evidence" || name === "answer") showLanes(opened, found, day, data.citations);
      if (name === "stage") setStatus(status, STAGES[data.stage]);
      if (name === "answer") showAnswer(body, data);
      if (name === "answer") remember(data.trace_id);
    }
    byId("ask-stop").hidden = true;
  } catch (error) {
    if (signal.aborted) return;
    // Evidence without its answer would lack the answer's notices, and has no audit record.
    reset();
    fill(byId("answer"), failure(error, ask));
  }
}

function tryExample(text) {
  question.value = text;
  byId("ask-title").focus(); // the example is about to vanish, and the box would raise a phone's keyboard
  ask();
}

export function startAsk() {
  fill(byId("examples"), h("h2.section-title", "이렇게 물어보세요"), EXAMPLES.map((text) => button(text, () => tryExample(text))));
  form.onsubmit = (event) => {
    event.preventDefault();
    ask();
  };
  question.onkeydown = (event) => {
    // While Hangul is being composed, Enter only finishes the syllable.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    ask();
  };
  byId("ask-stop").onclick = () => {
    nextSignal();
    reset("질문을 중단했습니다.");
    question.focus();
  };
  addEventListener("day", () => {
    if (!byId("examples").hidden) return;
    nextSignal();
    reset("기준일이 바뀌었습니다. 다시 질문해 주세요.");
  });
}
