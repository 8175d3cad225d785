// One piece of evidence: the deciding words, with what introduces and what limits them.

import { badge, h, notes, officialLink } from "./dom.js";
import { caseLine, provisionLink } from "./provision.js";

export const citationName = (citation) => [citation.source_name, citation.citation_id, citation.pinpoint].join(" ").trim();

export function citationCard(citation, day, number) {
  const runs = [citation.quote, citation.lead_in, ...citation.exceptions].filter(Boolean);
  const open = (label) => provisionLink(label, citation.evidence_id, day, runs);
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
      citation.lead_in && h("p.lead-in", citation.lead_in),
      h("p.quote", citation.quote),
      citation.exceptions.map((run) => h("p.exception", badge(["함께 볼 문언", "caution"]), " ", run)),
    ),
    citation.notices.length > 0 && h("div", notes(citation.notices)),
    h("p.heading.quiet", h("span", caseLine(citation.case) || citation.version), open("전문 보기"), officialLink(citation.url)),
  );
}
