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

/** The server counts code points. Records from before there were marks have none. */
function marked(citation, run) {
  const characters = Array.from(citation[run]);
  const marks = (citation.marks ?? []).filter((mark) => mark.run === run);
  const cuts = [...new Set([0, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.map((start, index) => {
    const words = characters.slice(start, cuts[index + 1]).join("");
    const kinds = marks.filter((mark) => mark.start <= start && start < mark.end).map((mark) => mark.kind);
    return kinds.length > 0 ? h(`mark.${kinds.join(".")}`, words) : words;
  });
}

export function citationCard(citation, day, number) {
  const open = (label) => citationLink(label, citation, day);
  return h(
    "article.card.citation",
    h(
      "div.heading",
      h("h3", number && h("span.number", number), open(citationName(citation)), h("span.title", citation.title)),
      citation.statement && badge(["판단 근거", "info"]),
      citation.supplements && badge(["위임받은 조문", "info"]),
      badge([citation.authority_label, "neutral"]),
    ),
    h(
      "blockquote.wording",
      citation.table ? quotedTable(citation.table) : [citation.lead_in && h("p.lead-in", marked(citation, "lead_in")), h("p.quote", marked(citation, "quote"))],
      citation.exceptions.map((run) => h("p.exception", badge(["함께 볼 문언", "caution"]), " ", run)),
    ),
    citation.notices.length > 0 && h("div", notes(citation.notices)),
    h("p.heading.quiet", h("span", caseLine(citation.case) || citation.version), open("전문 보기"), officialLink(citation.url)),
  );
}
