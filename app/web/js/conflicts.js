// The firm's rules beside the law on the same matter.

import { badge, groupBy, h } from "./dom.js";
import { provisionLink } from "./provision.js";

const RELATIONS = {
  laxer: ["법규보다 느슨함", "bad"],
  stricter: ["법규보다 엄격함", "good"],
  unclear: ["확인 필요", "caution"],
  same: ["같음", "good"],
};

const side = (name, title, id, quote, day) => h("div", provisionLink(`${name} ${title}`, id, day), h("p.wording", quote));

const pair = (each, day) =>
  h(
    "li.stack",
    h("p", badge(RELATIONS[each.relation]), " ", each.difference),
    h(
      "div.sides",
      side(each.name, each.title, each.evidence_id, each.quote, day),
      side(each.law_name, each.law_title, each.law, each.law_quote, day),
    ),
  );

/** `summary` makes the line with the CSV button. */
export function conflictList({ conflicts, as_of: day }, summary) {
  if (!conflicts.length) return h("p.quiet", "법규와 견줄 사내 규정을 찾지 못했습니다.");
  const groups = [...groupBy(conflicts, (each) => each.relation)].map(([relation, members]) =>
    h(
      "details",
      { open: relation === "laxer" && members.length <= 5 },
      h("summary", `${RELATIONS[relation][0]} ${members.length}건`),
      h("ul.rows", members.map((each) => pair(each, day))),
    ),
  );
  return [summary(`자동으로 견준 ${conflicts.length}건입니다. 여기에 없다고 법규에 맞는 것은 아닙니다.`), groups];
}
