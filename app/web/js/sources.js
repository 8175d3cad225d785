// Sources: what is loaded, which rules cite dead articles, and what changed.

import { address, go, href } from "./address.js";
import { conflictList } from "./conflicts.js";
import { badge, button, byId, dotted, fill, h, notes, officialLink } from "./dom.js";
import { load, summary } from "./panel.js";
import { provisionLink } from "./provision.js";
import { asOf, keepDay, session } from "./session.js";

const CHANGES = { added: ["신설", "good"], deleted: ["삭제", "bad"], amended: ["개정", "caution"] };

let sources = [];

const ruleLink = (rule, day, words) =>
  provisionLink(`${rule.source_name} ${rule.citation_id} ${rule.pinpoint}`.trim(), rule.evidence_id, day, words ? [words] : [], rule.pinpoint);

function sourceRow(source) {
  const cell = (label, ...content) => h("td", h("span.label", label), content);
  return h(
    "tr",
    h(
      "th",
      { scope: "row" },
      h("a", { href: href("source", source.key) }, source.name),
      h("span.quiet", " ", officialLink(source.url)),
      source.notices.map((notice) => h("p.quiet", notice)),
    ),
    cell("구분", dotted(source.lane, source.authority_label)),
    cell("조문", source.provisions.toLocaleString("ko"), source.pending > 0 && h("p.quiet", `시행 예정 ${source.pending}`)),
    cell("저장된 판", source.editions.length || "–"),
    cell("시행일", source.effective_date ?? "–"),
    cell("현행 확인", source.confirmed ?? "–"),
  );
}

function filterRows() {
  const squeeze = (text) => text.normalize().toLowerCase().replace(/[^\p{L}\p{N}]|ㆍ/gu, "");
  const wanted = squeeze(byId("source-filter").value);
  const rows = [...byId("source-list").querySelectorAll("tbody tr")];
  rows.forEach((row, index) => {
    row.hidden = ![sources[index].name, ...sources[index].short_names, ...sources[index].aliases].some((name) => squeeze(name).includes(wanted));
  });
  byId("no-source")?.toggleAttribute("hidden", rows.some((row) => !row.hidden));
}

function offerSources(day) {
  const select = byId("changes-source");
  const chosen = address().parameters.source ?? select.value;
  const comparable = sources.filter((source) => source.lane !== "사례");
  const group = (label, members) =>
    members.length > 0 && h("optgroup", { label }, members.map((source) => h("option", { value: source.key }, source.name)));
  fill(
    select,
    h("option", { value: "" }, "모든 자료"),
    group("판이 둘 이상", comparable.filter((source) => source.editions.length > 1)),
    group("판이 하나", comparable.filter((source) => source.editions.length < 2)),
  );
  if (comparable.some((source) => source.key === chosen)) select.value = chosen;
  byId("changes-from").value ||= `${day.slice(0, 7)}-01`;
  byId("changes-to").value ||= day;
}

function sourceTable(reply, parameters) {
  keepDay(reply);
  sources = reply.sources;
  offerSources(reply.as_of);
  queueMicrotask(filterRows);
  const total = sources.reduce((sum, source) => sum + source.provisions, 0).toLocaleString("ko");
  const headings = ["자료", "구분", "조문", "저장된 판", "시행일", "현행 확인"];
  return [
    summary(`자료 ${sources.length}개, 조문ㆍ사례 ${total}건 (${reply.as_of} 기준)`, "sources", parameters, "자료 목록"),
    h("table", h("thead", h("tr", headings.map((text) => h("th", { scope: "col" }, text)))), h("tbody", sources.map(sourceRow))),
    h("p.quiet", { id: "no-source", hidden: true }, "그런 이름의 자료가 없습니다."),
  ];
}

function staleList({ citations, as_of: day }, parameters) {
  if (!citations.length) return h("p.quiet", "삭제되었거나 없는 조문을 인용한 규정이 없습니다.");
  const items = citations.map(({ rule, text, message }) => h("li", ruleLink(rule, day, text), h("p.quiet", message)));
  return [
    summary(`삭제되었거나 없는 조문을 인용한 곳 ${citations.length}건`, "sources/stale", parameters, "고쳐야 할 인용"),
    h("details", { open: items.length <= 5 }, h("summary", "목록"), h("ul.rows", items)),
  ];
}

const segment = ({ operation, text }) => (operation === "kept" ? text : h(operation === "added" ? "ins" : "del", text));

function changeItem(change, reply) {
  const links = (label, items) => items.length > 0 && h("p.links", h("span.quiet", label), items);
  const name = [!reply.source && change.source_name, change.citation_id, change.title].filter(Boolean).join(" ");
  const day = change.pending ? change.effective_date : reply.end;
  return h(
    "li.stack",
    h(
      "div.heading",
      h("h4", badge(CHANGES[change.change]), " ", provisionLink(name, change.evidence_id, day)),
      change.effective_date && h("span.quiet", `${change.effective_date} 시행`),
    ),
    change.lines.map((line) => h("p.wording", line.map(segment))),
    notes(change.notices),
    links("이어받은 조문", change.successors.map((id, index) => provisionLink(change.successor_names[index], id, day))),
    links("이 조문을 인용한 규정", change.cited_by.map((rule) => ruleLink(rule, asOf()))),
  );
}

const reviewItem = ({ rule, laxer, reason }) =>
  h("li", laxer && [badge(["법보다 느슨함", "bad"]), " "], ruleLink(rule, asOf()), h("p.quiet", reason));

function changeList(reply, parameters) {
  const period = `${reply.source_name}, ${reply.start}부터 ${reply.end}까지`;
  const section = (title, items) => items.length > 0 && [h("h3", `${title} ${items.length}건`), h("ul.rows", items)];
  const changes = (pending) => reply.changes.filter((each) => each.pending === pending).map((each) => changeItem(each, reply));
  return [
    reply.changes.length
      ? summary(`${period} 바뀐 조문 ${reply.changes.length}개`, "changes", parameters, `${reply.source_name} 변경`, ["csv", "docx"])
      : h("p.summary", `${period}: 저장된 판에서는 바뀐 조문을 찾지 못했습니다.`),
    section("검토할 사내 규정", reply.reviews.map(reviewItem)),
    section("시행된 변경", changes(false)),
    section("공포되어 시행을 앞둔 변경", changes(true)),
    notes(reply.notices.filter((notice) => !session.info?.notices.includes(notice))),
  ];
}

function refresh() {
  if (byId("sources").hidden || !session.info) return;
  const { source, from, to } = address().parameters;
  if (source || from) {
    byId("changes-source").value = source ?? "";
    [byId("changes-from").value, byId("changes-to").value] = [from ?? "", to ?? ""];
    load("changes", "changes", { ...(source && { source }), from, to }, changeList);
  } else fill(byId("changes"));
  load("source-list", "sources", { as_of: asOf() }, sourceTable);
  load("stale", "sources/stale", { as_of: asOf() }, staleList);
  load("conflicts", "sources/conflicts", { as_of: asOf() }, (reply, parameters) =>
    conflictList(reply, (text) => summary(text, "sources/conflicts", parameters, "사규와 법규")),
  );
}

export function startSources() {
  for (const name of ["view", "day", "connected"]) addEventListener(name, refresh);
  byId("source-filter").oninput = filterRows;
  byId("changes-form").onsubmit = (event) => {
    event.preventDefault();
    const [source, from, to] = ["source", "from", "to"].map((name) => byId(`changes-${name}`).value);
    go(href("sources", "", { source, from, to }), { afresh: true });
  };
}
