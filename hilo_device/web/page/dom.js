// Pages are described as trees, and the document is patched to match. Text is never parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag's name, with any classes: "button.wide".
 * @param {Record<string, unknown> | null} [props] Attributes, `value`, a `style` object, and handlers such as `onclick`.
 * @param {...Child} children
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [name = "div", ...classes] = selector.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { name, props: { ...props, class: all || null }, children: flat(children) };
}

/** @param {Record<string, unknown>} names @returns {string} Those whose values are true. */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** Elements are kept where they can be, so a held finger, the focus and typing outlast a redraw.
 * @param {Element} parent @param {...Child} children */
export function patch(parent, ...children) {
  const wanted = flat(children);
  wanted.forEach((child, at) => {
    const old = parent.childNodes[at];
    const node = updated(old, child, parent.namespaceURI === SVG);
    if (!old) parent.appendChild(node);
    else if (node !== old) parent.replaceChild(node, old);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** A child that is left out keeps its place, so that those after it are not rebuilt.
 * @param {Child[]} children @returns {(Tag | string)[]} */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    if (child === null || child === undefined || typeof child === "boolean") return [""];
    return [typeof child === "number" ? String(child) : child];
  });
}

/** @param {Node | undefined} old @param {Tag | string} tag @param {boolean} inSvg @returns {Node} */
function updated(old, tag, inSvg) {
  if (typeof tag === "string") {
    if (!(old instanceof Text)) return document.createTextNode(tag);
    if (old.data !== tag) old.data = tag;
    return old;
  }
  const was = old && drawn.get(old);
  const kept = old instanceof Element && was?.name === tag.name && was.props.key === tag.props.key;
  const create = () =>
    inSvg || tag.name === "svg"
      ? document.createElementNS(SVG, tag.name)
      : document.createElement(tag.name);
  const element = kept ? old : create();
  const before = kept ? was.props : {};
  patch(element, tag.children);
  for (const name of Object.keys({ ...before, ...tag.props })) {
    const value = tag.props[name];
    if (name === "key" || value === before[name]) continue;
    if (name === "style") setStyle(element, before[name], value);
    else if (name.startsWith("on") || name === "value")
      Object.assign(element, { [name]: value ?? null });
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  drawn.set(element, tag);
  return element;
}

/** The page's security policy forbids a style attribute, but allows setting each property.
 * @param {Element} element @param {unknown} before @param {unknown} now */
function setStyle(element, before, now) {
  const { style } = /** @type {HTMLElement} */ (element);
  const wanted = Object(now);
  for (const name of Object.keys({ ...Object(before), ...wanted })) {
    style.setProperty(name, String(wanted[name] ?? ""));
  }
}
