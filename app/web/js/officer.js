// The officer's view of everyone's records.

import { go, href } from "./address.js";
import { download } from "./api.js";
import { byId, h, reporting } from "./dom.js";
import { load, onView, pages } from "./panel.js";
import { idLink, provisionLink } from "./provision.js";
import { recordLink, recordRow } from "./records.js";

const CHANGES = { deleted: "삭제됨", reworded: "안내한 문언이 바뀜", amended: "조문의 다른 부분이 바뀜" };

const form = byId("officer-form");
const scope = ({ person, since, until }) => ({ person, since, until });

const toldRow = (told) =>
  recordRow(
    told,
    Object.entries(told.provisions).map(([id, change]) => h("p", idLink(id), ` ${CHANGES[change]}`)),
    told.rulings.map((question) => h("p", `회신이 바뀌었거나 재검토 중: ${question}`)),
  );

function subjects({ questions, declines, asked, declined }) {
  const row = ({ name, evidence_id: id, count, examples }) =>
    h("li", h("p", h("strong", `${count}건 `), id ? provisionLink(name, id) : name), examples.map((each) => h("p.quiet", recordLink(each.asked, each.kind, each.trace_id))));
  const group = (title, members) => [h("h2.section-title", title), h("ul.rows", members.map(row))];
  return [h("p", `질문 ${questions}건, 그중 근거를 찾지 못한 것 ${declines}건`), group("많이 물은 조문", asked), group("답하지 못한 주제", declined)];
}

const REPORTS = {
  records: (parameters) => [{ ...scope(parameters), words: parameters.words, provision: parameters.cites }, pages("desk/records", (each) => recordRow(each), "그런 기록이 없습니다.")],
  subjects: (parameters) => [scope(parameters), subjects],
  outdated: (parameters) => [scope(parameters), pages("desk/outdated", toldRow, "안내한 뒤에 바뀐 조문이나 회신이 없습니다.")],
};

function narrow() {
  for (const field of [form.elements.words, form.elements.cites]) field.disabled = form.elements.report.value !== "records";
}

function show({ item, parameters }) {
  const report = Object.hasOwn(REPORTS, item) ? item : "records";
  for (const field of form.querySelectorAll("[name]")) field.value = { ...parameters, report }[field.name] ?? "";
  narrow();
  load("officer-result", `desk/${report}`, ...REPORTS[report](parameters));
}

export function startOfficer() {
  const filled = () => Object.fromEntries(new FormData(form));
  const search = (event) => {
    event.preventDefault();
    const { report, ...parameters } = filled();
    go(href("officer", report, parameters), { afresh: true });
  };
  form.onsubmit = form.elements.report.onchange = search;
  byId("officer-export").onclick = reporting(byId("officer-status"), "내려받았습니다. verification.json에 검증 결과가 있습니다.", () => {
    byId("officer-status").textContent = "기록을 검증하고 묶는 중입니다. 몇 분 걸릴 수 있습니다.";
    return download("desk/export", scope(filled()), "감사 기록.zip");
  });
  onView("officer", show);
}
