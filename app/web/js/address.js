// Everything on screen has an address: #view/item?parameters.

export function address() {
  const [, view, item, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/s);
  // Read as a parameter, since decodeURIComponent throws on a link that was cut short.
  return { view: view || "ask", item: new URLSearchParams(`item=${item}`).get("item"), parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export function href(view, item = "", parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return `#${view}${item && `/${encodeURIComponent(item)}`}${query && `?${query}`}`;
}

export function go(hash, state = null) {
  history[hash === location.hash ? "replaceState" : "pushState"](state, "", hash);
  dispatchEvent(new Event("address"));
}

/** The same place, with these parameters changed. */
export function amended(changes) {
  const { view, item, parameters } = address();
  return href(view, item, { ...parameters, ...changes });
}
