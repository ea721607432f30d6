// Describes the page as a tree, and changes only what differs, so that focus, a finger on a tile and a running animation
// all survive a redraw. Strings only ever become text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: (Tree | string)[]}} Tree */
/** @typedef {Tree | string | number | false | null | undefined | Children} Child */
/** @typedef {Array<Child>} Children */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Tree>} */
const drawn = new WeakMap();

/**
 * @param {string} name A tag, with any classes after it: `button.primary`.
 * @param {Props} [props] Attributes and handlers. `vars` sets CSS variables, and a new `key` makes a new element.
 * @param {Child[]} children
 * @returns {Tree}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: all ? { ...props, class: all } : props, children: flattened(children) };
}

/** What is left out keeps its place, so that its neighbours keep theirs. @param {Child} child @returns {(Tree | string)[]} */
function flattened(child) {
  if (Array.isArray(child)) return child.flatMap(flattened);
  return [child === false || child == null ? "" : typeof child === "number" ? String(child) : child];
}

/** @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  const trees = flattened(content);
  trees.forEach((tree, index) => {
    const node = parent.childNodes[index];
    if (!node) parent.append(build(tree, parent));
    else if (typeof tree === "string" && node instanceof Text) node.data === tree || (node.data = tree);
    else if (typeof tree !== "string" && node instanceof Element && isSame(drawn.get(node), tree)) update(node, tree);
    else node.replaceWith(build(tree, parent));
  });
  while (parent.childNodes.length > trees.length) parent.lastChild?.remove();
}

/** @param {Tree | undefined} old @param {Tree} tree */
const isSame = (old, tree) => old?.tag === tree.tag && old.props.key === tree.props.key;

/** @param {Tree | string} tree @param {Element} [parent] */
export function build(tree, parent) {
  if (typeof tree === "string") return document.createTextNode(tree);
  const inSvg = tree.tag === "svg" || parent?.namespaceURI === SVG;
  const element = inSvg ? document.createElementNS(SVG, tree.tag) : document.createElement(tree.tag);
  update(element, tree);
  return element;
}

/** @param {any} element @param {Tree} tree */
function update(element, tree) {
  const old = drawn.get(element)?.props ?? {};
  drawn.set(element, tree);
  for (const name of new Set([...Object.keys(old), ...Object.keys(tree.props)])) {
    const value = tree.props[name];
    if (name.startsWith("on")) element[name] = value;
    else if (name === "value") element.value === value || (element.value = value ?? "");
    else if (name === "vars") for (const each in value) element.style.setProperty(`--${each}`, value[each]);
    else if (name === "key" || name === "own" || value === old[name]) continue;
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  // An element marked `own` is filled by its module.
  if (!tree.props.own) patch(element, tree.children);
}

/** @param {string} selector @returns {HTMLElement | null} */
export const find = (selector) => document.querySelector(selector);

/** The page is somebody's screen for a room of another platform, and not a room of the hall. */
export const isScreen = location.pathname.startsWith("/s/");
export let room = decodeURIComponent(location.pathname.split("/")[2] || "hall");
export const roomPath = `/${isScreen ? "s" : "r"}/${encodeURIComponent(room)}`;

/** A screen's address does not say which room it is for. @param {string} name */
export function nameRoom(name) {
  room = name;
}

/** What goes before the `#` in a link to one of the hall's screens: nothing, unless this is a page of its own. */
export const hallPath = document.body.matches(".hall") ? "" : roomPath;
