// One piece of evidence: the deciding words, with what introduces and what limits them.

import { badge, dotted, h, notes, officialLink } from "./dom.js";
import { caseLine, provisionLink } from "./provision.js";

export const citationName = (citation) => [citation.source_name, citation.citation_id, citation.pinpoint].join(" ").trim();

const runsOf = (citation) => [citation.quote, citation.lead_in, ...citation.exceptions].filter(Boolean);

export const citationLink = (label, citation, day) => provisionLink(label, citation.evidence_id, day, runsOf(citation), citation.case ? "" : citation.pinpoint);

/** For pasting into a memo: escaped Hangul runs over three lines, and browsers accept it plain. */
const readable = (url) => url?.replace(/%E[A-C](%[89AB][0-9A-F]){2}|%ED%[89][0-9A-F]%[89AB][0-9A-F]/g, decodeURIComponent);

export const citationText = (citation) =>
  [
    `${citationName(citation)} ${citation.title}`,
    citation.statement && `→ ${citation.statement}`,
    (citation.passages ?? [citation.lead_in, citation.quote, ...citation.exceptions]).filter(Boolean).join("\n…\n"),
    ...citation.notices.map((notice) => `※ ${notice}`),
    dotted(citation.supplements && "위임받은 조문", citation.authority_label, caseLine(citation.case) || citation.version, readable(citation.url)),
  ]
    .filter(Boolean)
    .join("\n");

function quotedTable({ above, columns, rows, marked }) {
  const cell = (text, row, column) => h("td", row === marked?.[0] && column === marked[1] ? h("mark", text) : text);
  return [
    above && h("p.lead-in", above),
    h(
      "div.quote.grid",
      { tabIndex: 0 },
      h(
        "table",
        h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, name)))),
        h("tbody", rows.map((cells, row) => h("tr", cells.map((text, column) => cell(text, row, column))))),
      ),
    ),
  ];
}

export function citationCard(citation, day, number) {
  const open = (label) => citationLink(label, citation, day);
  return h(
    "article.card.citation",
    h(
      "div.heading",
      h("h3", number && h("span.number", number), open(citationName(citation)), h("span.title", citation.title)),
      citation.supplements && badge(["위임받은 조문", "info"]),
      badge([citation.authority_label, "neutral"]),
    ),
    citation.statement && h("p.statement", citation.statement),
    h(
      "blockquote.wording",
      citation.table ? quotedTable(citation.table) : [citation.lead_in && h("p.lead-in", citation.lead_in), h("p.quote", citation.quote)],
      citation.exceptions.map((run) => h("p.exception", badge(["함께 볼 문언", "caution"]), " ", run)),
    ),
    citation.notices.length > 0 && h("div", notes(citation.notices)),
    h("p.heading.quiet", h("span", caseLine(citation.case) || citation.version), open("전문 보기"), officialLink(citation.url)),
  );
}
