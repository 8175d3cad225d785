// A checked text with its claims and citations marked in place.

import { button, groupBy, h } from "./dom.js";

export const SEVERITY = ["passed", "info", "good", "neutral", "caution", "bad"];

/** For each character, the span that covers it; where spans overlap, the most severe. */
function coverage(spans, length) {
  const covering = new Array(length);
  const mildestFirst = [...spans].sort((a, b) => SEVERITY.indexOf(a.tone) - SEVERITY.indexOf(b.tone));
  for (const span of mildestFirst) covering.fill(span, span.start, span.end);
  return covering;
}

/** Spans are `{start, end, tone, label, title, reveal}`. One with a label gets a flag after it, kept as its `mark`. */
export function markedText(text, claims, citations) {
  // The server counts code points. A string's own indices count UTF-16 units.
  const characters = Array.from(text);
  const claimAt = coverage(claims, characters.length);
  const citationAt = coverage(citations, characters.length);
  const flagsAt = groupBy([...citations, ...claims].filter((span) => span.label), (span) => span.end);
  const wrap = (kind, span, content) => {
    if (!span) return content;
    const onclick = (event) => {
      event.stopPropagation();
      if (getSelection().isCollapsed) span.reveal();
    };
    return h(`span.${kind}.${span.tone}`, { title: span.title, onclick }, content);
  };
  const pieces = [];
  for (let start = 0, end = 1; end <= characters.length; end++) {
    const continues = claimAt[end] === claimAt[start] && citationAt[end] === citationAt[start];
    if (continues && !flagsAt.has(end) && end < characters.length) continue;
    const words = characters.slice(start, end).join("");
    pieces.push(wrap("claim", claimAt[start], wrap("cited", citationAt[start], words)));
    pieces.push(flagsAt.get(end)?.map((span) => (span.mark = button(span.label, span.reveal, `.flag.${span.tone}`))));
    start = end;
  }
  return h("div.card.wording.marked", { tabIndex: 0, role: "group", ariaLabel: "점검한 글" }, pieces);
}
