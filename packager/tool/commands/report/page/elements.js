// Builds elements. Text enters the page only here, and only as text nodes.

const numberFormat = new Intl.NumberFormat("en");
const rowsAtOnce = 100;

/**
 * Spells out what would be invisible in a name, or turn its letters around.
 * @param {string} text
 */
function visible(text) {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (c) => `\\u{${c.charCodeAt(0).toString(16).toUpperCase()}}`);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.map((child) => (typeof child === "string" ? visible(child) : child)));
  return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
function makeButton(className, action, ...children) {
  const button = make("button", className, ...children);
  button.addEventListener("click", action);
  return button;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function selectAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * A path whose last name stands out.
 * @param {string} path
 */
function makePath(path) {
  const start = path.lastIndexOf("/", path.length - 2) + 1;
  return make("span", "path", make("span", "quiet", path.slice(0, start)), path.slice(start));
}

/** @param {string} kind */
function classOfKind(kind) {
  return `kind-${kind.toLowerCase()}`;
}

/**
 * As the command line shows sizes: "12.3 MB".
 * @param {number} bytes
 */
function shownSize(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  let unit = 0;
  let size = bytes / 1000;
  for (; size >= 999.95; size /= 1000) ++unit;
  return `${size.toFixed(1)} ${"kMGTPE"[unit]}B`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun, plural = `${noun}s`) {
  return `${numberFormat.format(count)} ${count === 1 ? noun : plural}`;
}

/**
 * Fills `parent` with the first items, and gives the button that adds more.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => Node} render
 * @param {number} first How many to show at the start.
 */
function fillInSteps(parent, items, render, first = rowsAtOnce) {
  let shown = 0;
  const show = (/** @type {number} */ count) => {
    parent.append(...items.slice(shown, shown + count).map(render));
    shown = Math.min(shown + count, items.length);
    more.textContent = `Show more (${numberFormat.format(items.length - shown)} left)`;
    more.hidden = shown === items.length;
  };
  const more = makeButton("more", () => {
    const at = parent.children.length;
    show(5 * rowsAtOnce);
    const added = /** @type {HTMLElement} */ (parent.children[at]);
    (added.querySelector("button") ?? Object.assign(added, { tabIndex: -1 })).focus();
  });
  show(first);
  return more;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Node} render Gives an li.
 * @param {number} [first]
 */
function makeList(items, render, first) {
  const list = make("ul", "");
  return make("div", "list", list, fillInSteps(list, items, render, first));
}
