// Text from a game only ever becomes a text node. Nothing on a page parses markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} onClick
 */
export function button(className, text, onClick) {
  const element = make("button", className, text);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * The element of the page's template that has this id.
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} called ${id}`);
}

/**
 * The colour of the series with this index.
 * @param {number} index
 */
export function seriesColour(index) {
  return `var(--series-${index % 8})`;
}

/**
 * @template {HTMLElement | SVGElement} Kind
 * @param {Kind} element
 * @param {string} colour
 */
export function coloured(element, colour) {
  element.style.setProperty("--colour", colour);
  return element;
}

/**
 * Scrolls a box, and never the page, until a part of it is in view. The box must be the part's offset parent.
 * @param {HTMLElement} box
 * @param {HTMLElement} part
 */
export function reveal(box, part) {
  const top = part.offsetTop - box.scrollTop;
  if (top < 0 || top + part.offsetHeight > box.clientHeight) {
    box.scrollTop = part.offsetTop - Math.max(0, box.clientHeight - part.offsetHeight) / 3;
  }
}

/** @param {number} share */
export function percent(share) {
  return `${(100 * Math.min(1, Math.max(0, share || 0))).toFixed(3)}%`;
}
