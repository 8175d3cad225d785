// What an answer and a check both say about themselves.

import { badge, h } from "./dom.js";

const NOT_AN_APPROVAL = "이 답변은 참고 자료이며 준법감시인의 승인이 아닙니다.";

export const VERDICTS = {
  allowed: ["허용", "good"],
  conditional: ["조건부", "caution"],
  prohibited: ["금지", "bad"],
  informational: ["안내", "info"],
};
const PARTS = { llm: "언어 모델", embedder: "의미 검색", reranker: "재순위 모델" };

export const degradedBadge = ({ degraded }) =>
  degraded.length > 0 && badge([`${degraded.map((part) => PARTS[part]).join(", ")} 없이 답함`, "caution"]);

export const closingText = (reply) => `${NOT_AN_APPROVAL}\n기준일 ${reply.as_of} · 기록 번호 ${reply.trace_id}`;

export const footer = (reply) =>
  h("p.heading.quiet", h("span", `${reply.as_of} 기준. ${NOT_AN_APPROVAL}`), h("small", `기록 번호 ${reply.trace_id}`));
