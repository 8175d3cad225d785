// Check: a memo's claims and citations, marked in place, each beside its finding.

import { call, Problem } from "./api.js";
import { citationCard, citationText } from "./citation.js";
import { badge, button, byId, copyText, dotted, failure, fill, h, latestOnly, notes, reporting, saveFile, setStatus } from "./dom.js";
import { findingList, worstFirst } from "./findings.js";
import { markedText } from "./marking.js";
import { idLink, openProvision } from "./provision.js";
import { recorded } from "./records.js";
import { referBox } from "./rulings.js";
import { asOf, keepDay, session, userId } from "./session.js";
import { closingText, degradedBadge, footer } from "./verdict.js";

const VERDICTS = {
  mismatch: ["불일치", "bad"],
  partial: ["일부 확인", "caution"],
  unverifiable: ["확인 불가", "neutral"],
  match: ["일치", "good"],
};
const CONCLUSIONS = {
  mismatch: "원문과 다른 내용이 있습니다.",
  partial: "일부만 확인했습니다. 나머지는 직접 살펴보세요.",
  unverifiable: "원문과 대조하지 못했습니다. 맞다는 뜻이 아닙니다.",
  match: "점검한 주장이 모두 원문과 일치합니다.",
};
const CITATIONS = {
  deleted: ["삭제된 조문", "bad"],
  no_such_article: ["없는 조문", "bad"],
  no_such_paragraph: ["없는 항ㆍ호", "bad"],
  wrong_title: ["제목 다름", "bad"],
  outside_corpus: ["자료에 없음", "neutral"],
  unresolved: ["특정 못 함", "neutral"],
};
const STEPS = { search: "검색", fetch: "조문 읽기", read_around: "앞뒤 읽기", calculate: "계산", align: "낱말 맞추기", replan: "다시 계획", finish: "판정" };
const PASSED = "업무 내용으로 보고 점검하지 않았습니다.";
const OUTDATED = "점검한 뒤에 글이 바뀌었습니다. 아래는 바뀌기 전의 결과이니 다시 점검해 주세요.";
const EXAMPLES = {
  sample:
    "고령투자자에게 레버리지 상장지수펀드를 권유할 때 숙려기간은 2영업일 이상이다.\n펀드 판매수수료는 납입금액의 5%까지 받을 수 있다.\n투자회사는 예시 투자자 보호법 제5조에 따라 위험을 알려야 한다.",
  real: "펀드 판매수수료는 납입금액의 5%까지 받을 수 있다.\n금융투자업자는 자본시장법 제47조에 따라 상품을 설명하여야 한다.\n자본시장법 제55조에 따라 투자자가 입은 손실을 사후에 보전하여서는 아니 된다.",
};

const nextSignal = latestOnly();
const form = byId("check-form");
const memo = byId("memo");
const chooser = byId("memo-file");
const status = byId("check-status");
const remember = recorded("check", byId("check-result"), showRecord, () => (nextSignal(), reset()));
let chosen = null;
let checked = null; // the file or text that the result is of

/** A span of the text, together with the card that explains it. */
function finding({ start, end, text }, [label, tone], title, ...details) {
  const card = h(`article.card.finding.${tone}`, { tabIndex: -1 }, h("h3", badge([label, tone]), " ", text), details);
  return { start, end, text, tone, label, title, card, reveal: () => Object.assign(card, { hidden: false }).focus() };
}

function claimFinding(claim, day) {
  const values = [["글에는", claim.claimed], ["원문에는", claim.actual]].filter(([, value]) => value);
  const steps = claim.steps.map((step) => h("li", `${STEPS[step.action]}: ${step.outcome}`));
  const evidence = claim.evidence.map((citation) => citationCard(citation, day));
  // What was read for an unverifiable claim settles nothing, and must not pass for its grounds.
  const settled = claim.verdict !== "unverifiable";
  const heading = `${settled ? "근거" : "살펴본 조문"} ${evidence.length}건`;
  const quotes = settled && claim.verdict !== "match" ? claim.evidence.map(citationText) : [];
  const found = finding(
    claim,
    VERDICTS[claim.verdict],
    claim.explanation,
    h("p", claim.explanation),
    claim.actual && h("dl.values", values.map(([name, value]) => [h("dt", name), h("dd", value)])),
    evidence.length > 0 && h("details", { open: settled && claim.verdict !== "match" }, h("summary", heading), evidence),
    steps.length > 0 && h("details", h("summary", `확인 과정 ${steps.length}단계`), h("ol.steps.quiet", steps)),
  );
  return { ...found, quotes };
}

function citationFinding(cited, day) {
  if (cited.status === "valid") {
    const reveal = () => openProvision(cited.evidence_id, day, [], cited.pinpoint);
    return { start: cited.start, end: cited.end, tone: "info", title: cited.message, reveal };
  }
  const ids = [...new Set([cited.evidence_id, ...cited.suggestions].filter(Boolean))];
  const links = ids.length > 0 && h("p.links", ids.map((id) => idLink(id, day)));
  return finding(cited, CITATIONS[cited.status], cited.message, h("p", cited.message), links);
}

/** The findings as text, to send back to whoever wrote the memo. */
function reportText(reply, opening, findings) {
  const characters = Array.from(reply.text);
  const breaks = characters.flatMap((character, at) => (character === "\n" ? [at] : []));
  const line = (start) => breaks.filter((at) => at < start).length + 1;
  const items = findings.map(({ label, start, text, title, quotes = [] }) => [`[${label}] ${text} (${line(start)}째 줄)`, title, ...quotes].join("\n"));
  const notices = reply.notices.map((notice) => `※ ${notice}`);
  const passed = reply.passed_over.map(({ text }) => `[넘김] ${text}`).join("\n") || [];
  return [[...opening, ...notices].filter(Boolean).join("\n"), ...items, passed, closingText(reply)].flat().join("\n\n");
}

function report(reply, name) {
  const claims = reply.claims.map((claim) => claimFinding(claim, reply.as_of));
  const citations = reply.citations.map((cited) => citationFinding(cited, reply.as_of));
  const passed = reply.passed_over.map(({ start, end }) => ({ start, end, tone: "passed", title: PASSED, reveal() {} }));
  const wrong = citations.filter(({ tone }) => tone === "bad").length;
  const verdict = wrong ? "mismatch" : reply.verdict;
  const tally = Object.values(VERDICTS).map(([label]) => {
    const count = claims.filter((claim) => claim.label === label).length;
    return count > 0 && `${label} ${count}`;
  });
  const counts = [dotted(`주장 ${claims.length}건`, ...tally), dotted(`인용 ${citations.length}건`, wrong > 0 && `틀린 인용 ${wrong}`)];
  const findings = worstFirst([...claims, ...citations].filter(({ card }) => card));
  const outcome = h("span.quiet", { role: "status" });
  const written = () => reportText(reply, [name, CONCLUSIONS[verdict], ...counts], findings);
  const copy = reporting(outcome, "복사했습니다.", () => copyText(written()));
  // With a byte order mark, or Korean Windows opens it as CP949.
  const save = () => saveFile(new Blob(["\ufeff", written()], { endings: "native" }), `${name ?? "메모"} 점검 결과.txt`);
  return [
    h(
      `article.card.verdict.${VERDICTS[verdict][1]}`,
      h("p.note.caution", { id: "outdated", role: "status", hidden: true }, OUTDATED),
      h("p.tags", badge(VERDICTS[verdict]), degradedBadge(reply), h("span.quiet", name)),
      h("h2.conclusion", CONCLUSIONS[verdict]),
      h("p", counts[0], h("br"), counts[1]),
      passed.length > 0 && h("p.quiet", `흐리게 표시한 ${passed.length}곳은 업무 내용으로 보고 점검하지 않았습니다.`),
      reply.notices.length > 0 && h("div", notes(reply.notices)),
      footer(reply),
      h("div.toolbar.actions", button("점검 결과 복사", copy), button("보고서 내려받기", save), outcome),
      referBox(reply.trace_id),
    ),
    h("div.review", markedText(reply.text, [...claims, ...passed], citations), findingList(findings)),
  ];
}

/** The log masks personal numbers, which moves the spans, and keeps no quotes of a very long check. */
function showRecord({ request: { text }, reply, abridged }) {
  const placed = (spans, lacking) => {
    let [unit, point] = [0, 0];
    return spans.map((span) => {
      const moved = Array.from(span.text).length !== span.end - span.start || !text.startsWith(span.text, span.start);
      const found = moved ? text.indexOf(span.text, unit) : span.start;
      if (found >= unit) [unit, point] = [found, point + Array.from(text.slice(unit, found)).length];
      return { ...span, ...(abridged && lacking), start: point, end: point + Array.from(span.text).length };
    });
  };
  const notices = [...reply.notices, ...(abridged ? ["긴 점검이어서 결과만 줄여 기록했습니다."] : [])];
  const parts = { claims: placed(reply.claims, { evidence: [], steps: [] }), citations: placed(reply.citations, { suggestions: [] }) };
  fill(byId("check-result"), report({ ...reply, ...parts, text, notices }, "지난 점검"));
  checked = chosen ?? memo.value;
}

/** What 점검하기 checks from now on: this file, or with null the text in the box. */
function choose(file) {
  chosen = file;
  fill(byId("chosen-file"), file && [h("span", "점검할 파일: ", h("strong", file.name)), button("파일 빼기", () => choose(null))]);
  byId("chosen-file").hidden = !file;
  markIfOutdated();
}

function markIfOutdated() {
  byId("outdated")?.toggleAttribute("hidden", checked === (chosen ?? memo.value));
}

function reset(message = "", busy = false) {
  fill(byId("check-result"));
  setStatus(status, message, busy);
  byId("check-stop").hidden = !busy;
}

async function request(file) {
  const fields = { as_of: asOf(), user_id: userId() };
  if (!file) return ["check", { text: memo.value, ...fields }];
  if (file.size > session.info?.max_upload_bytes) {
    throw new Problem({ code: "too_large", detail: `${file.name}: ${byId("upload-limit").textContent}` });
  }
  // A browser will not read a file that was saved again after it was chosen.
  await file.arrayBuffer().catch(() => {
    throw new Problem({ code: "invalid", detail: `${file.name}: 파일이 바뀌었거나 옮겨졌습니다. 다시 올려 주세요.` });
  });
  const body = new FormData();
  for (const [name, value] of Object.entries({ file, ...fields })) if (value) body.append(name, value);
  return ["check/file", body];
}

async function check(file) {
  choose(file);
  if (!file && !memo.value.trim()) return memo.focus();
  checked = file ?? memo.value;
  const signal = nextSignal();
  reset("원문과 대조하는 중입니다", true);
  try {
    const [path, body] = await request(file);
    const reply = await call(path, { body, signal });
    keepDay(reply);
    reset();
    const result = fill(byId("check-result"), report(reply, file?.name));
    markIfOutdated();
    remember(reply.trace_id);
    Object.assign(result.firstElementChild, { tabIndex: -1 }).focus({ preventScroll: true });
    result.scrollIntoView();
  } catch (error) {
    if (signal.aborted) return;
    reset();
    fill(byId("check-result"), failure(error, () => check(chosen)));
  }
}

function acceptDrops() {
  const carriesFile = (event) => event.dataTransfer.types.includes("Files");
  form.ondragover = (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  };
  form.ondragleave = () => form.classList.remove("dropping");
  form.ondrop = (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    form.classList.remove("dropping");
    check(event.dataTransfer.files[0]);
  };
}

export function startCheck() {
  form.onsubmit = (event) => {
    event.preventDefault();
    check(chosen);
  };
  byId("choose-file").onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files.length) check(chooser.files[0]);
    chooser.value = ""; // so that the same file, once corrected, can be chosen again
  };
  acceptDrops();
  byId("memo-example").onclick = () => {
    memo.value = EXAMPLES[session.info?.sample ? "sample" : "real"];
    memo.dispatchEvent(new Event("input"));
    memo.focus();
  };
  memo.oninput = () => {
    byId("memo-example").hidden = memo.value !== ""; // it must never overwrite what someone has pasted
    choose(null);
  };
  byId("check-stop").onclick = () => {
    nextSignal();
    reset("점검을 중단했습니다.");
    memo.focus();
  };
  addEventListener("connected", () => {
    byId("upload-limit").textContent = `HWP, PDF, DOCX 등 ${session.info.max_upload_bytes / 2 ** 20} MB까지`;
  });
  addEventListener("day", () => {
    if (!byId("check-result").hasChildNodes() && byId("check-stop").hidden) return;
    nextSignal();
    reset("기준일이 바뀌었습니다. 다시 점검해 주세요.");
  });
}
