// The scripts in this folder are joined in the order that page.py lists, and share one scope.

/** An element. Strings among its children become text nodes, so users' text is never read as markup. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  fill(made, ...children);
  return made;
}

/** Replace an element's children, leaving out those that a condition made false or empty. */
function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
}

/** Give an element these children, and leave in place those that it has, so that they keep the focus. */
function keepChildren(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

function outsideLink(label, href, title) {
  return href && element("a", { href, title, target: "_blank", rel: "noopener noreferrer" }, label);
}

/** A button that unfolds a list of actions, each a pair of id and label. */
function menu(label, name, actions, act) {
  if (!actions.length) return null;
  const opener = element("summary", { "aria-label": name }, label);
  const close = () => (folded.open = false);
  const items = actions.map(([id, text]) => button(text, () => (close(), act(id))));
  const list = element("div", {}, items);
  const folded = element(
    "details",
    {
      class: "menu",
      toggle: () => folded.open && list.scrollIntoView({ block: "nearest" }),
      // Safari does not focus a pressed button, and the menu would close before the click.
      mousedown: (event) => list.contains(event.target) && event.preventDefault(),
      focusout: (event) => folded.contains(event.relatedTarget) || close(),
      keydown: (event) => event.key === "Escape" && (close(), opener.focus()),
    },
    opener,
    list,
  );
  return folded;
}

const NUMBERS = new Intl.NumberFormat("en");
const figure = (count) => NUMBERS.format(count);
const counted = (count, noun = "paper") => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);
