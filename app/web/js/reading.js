// A source as a table of contents, read article by article; and the list of cases.

import { button, byId, fill, groupBy, h } from "./dom.js";
import { filtered, inParts, load, onView, summary } from "./panel.js";
import { openProvision, provisionLink } from "./provision.js";
import { asOf } from "./session.js";

let contents = [];
let opened = null;

const name = ({ citation_id: number, title, deleted }) => `${number} ${deleted ? "삭제" : title}`;

function tableOfContents(reply, { as_of: day }) {
  contents = reply.provisions;
  byId("source-title").textContent = reply.source_name;
  offerNeighbours();
  const parts = groupBy(contents, ({ headings }) => headings.join(" › "));
  return [
    h("p.quiet", `${reply.as_of} 기준 ${contents.length}건`),
    [...parts].map(([heading, members]) => [heading && h("h2.section-title", heading), h("ul.contents", members.map((each) => h("li", provisionLink(name(each), each.evidence_id, day))))]),
  ];
}

function offerNeighbours() {
  const at = byId("source").hidden ? -1 : contents.findIndex((each) => each.evidence_id === opened);
  const step = (to, label) => contents[to] && button(label(name(contents[to])), () => openProvision(contents[to].evidence_id, asOf()), ".repeats");
  fill(byId("neighbours"), at >= 0 && [step(at - 1, (text) => `← ${text}`), step(at + 1, (text) => `${text} →`)]);
}

function caseTable({ cases, as_of: day }, parameters) {
  const columns = { 기관: "tribunal", 결정일: "decided", 결과: "outcome", 배상비율: "compensation_ratio" };
  const row = (each) =>
    h(
      "tr",
      h("th", { scope: "row" }, provisionLink(`${each.citation_id} ${each.title}`, each.evidence_id, parameters.as_of)),
      Object.entries(columns).map(([label, field]) => h("td", h("span.label", label), each[field] ?? "–")),
    );
  const table = (found) => {
    const body = h("tbody");
    return [h("table", h("thead", h("tr", ["사건", ...Object.keys(columns)].map((text) => h("th", { scope: "col" }, text)))), body), inParts(body, found, row)];
  };
  const words = (each) => ["citation_id", "title", ...Object.values(columns)].map((field) => each[field]);
  return [summary(`사례 ${cases.length.toLocaleString("ko")}건 (${day} 기준)`, "cases", parameters, "사례 목록"), filtered(byId("case-filter"), cases, words, table)];
}

export function startReading() {
  const open = ({ item }) => {
    byId("source-title").textContent = item;
    load("source-contents", "sources/contents", { source: item, as_of: asOf() }, tableOfContents);
  };
  onView("source", open, "day");
  onView("cases", () => load("case-list", "cases", { as_of: asOf() }, caseTable), "day");
  addEventListener("provision", ({ detail }) => {
    opened = detail;
    offerNeighbours();
  });
}
