// A check's cards, the worst first, with a filter and a way to step through them.

import { button, groupBy, h } from "./dom.js";
import { SEVERITY } from "./marking.js";

export const worstFirst = (findings) =>
  [...findings].sort((a, b) => SEVERITY.indexOf(b.tone) - SEVERITY.indexOf(a.tone) || a.start - b.start);

/** Findings are `{label, card, mark}`, where `mark` is their place in the checked text. */
export function findingList(findings) {
  if (!findings.length) return h("div");
  let current = null;
  const shown = () => findings.filter(({ card }) => !card.hidden);
  const position = h("span.quiet", { role: "status" });
  const count = () => (position.textContent = `${shown().indexOf(current) + 1 || "–"} / ${shown().length}`);
  const narrow = () => {
    for (const { card, label } of findings) card.hidden = Boolean(filter.value) && label !== filter.value;
    count();
  };
  const kinds = [...groupBy(findings, ({ label }) => label)].map(([value, { length }]) => h("option", { value }, `${value} ${length}`));
  const filter = h("select", { ariaLabel: "보여 줄 결과", onchange: narrow }, h("option", { value: "" }, `전체 ${findings.length}`), kinds);
  const step = (by) => () => {
    const all = shown();
    const at = all.indexOf(current);
    const { card, mark } = all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length);
    card.focus({ preventScroll: true });
    card.scrollIntoView();
    // Only the text's own pane may move, or the card would leave the screen again.
    mark?.offsetParent.scrollTo(0, mark.offsetTop - mark.offsetParent.clientHeight / 3);
  };
  for (const finding of findings) {
    finding.card.addEventListener("focusin", () => {
      current?.mark?.classList.remove("current");
      (current = finding).mark?.classList.add("current");
      count();
    });
  }
  count();
  const bar = h("div.toolbar.stepper", filter, position, button("이전", step(-1), ".repeats"), button("다음", step(1), ".repeats"));
  return h("div.findings", bar, findings.map(({ card }) => card));
}
