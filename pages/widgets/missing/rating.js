// One paper's suggestions, each with two buttons. A verdict shows at once, and the outbox gets it saved.

const CHANNEL = "ratings";
const VERDICTS = [
  ["Relevant", true],
  ["Not relevant", false],
];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The verdict on each topic: what is stored, and then the clicks that are still on their way. */
function verdictsOf({ sheet, topics, saved }) {
  const verdicts = new Map(topics.map(({ title, relevant }) => [title, relevant]));
  for (const { id, action } of globalThis.topicScopeOutbox?.pending(CHANNEL) ?? []) {
    const isHere = JSON.stringify(action.sheet) === JSON.stringify(sheet) && verdicts.has(action.title);
    if (isHere && !saved.includes(id)) verdicts.set(action.title, action.relevant);
  }
  return verdicts;
}

function build(root, { sheet, topics }) {
  const rows = topics.map(({ title, name, definition, methods }) => {
    const buttons = VERDICTS.map(([label, verdict]) => {
      const onclick = () => {
        const relevant = root.verdicts.get(title) === verdict ? null : verdict; // a second click takes it back
        root.verdicts.set(title, relevant);
        topicScopeOutbox.send(CHANNEL, { sheet, title, methods, relevant });
        paint(root, sheet);
      };
      return element("button", { type: "button", onclick, topic: title, verdict }, label);
    });
    const text = element("div", { className: "ts-topic" }, element("b", {}, name), element("p", {}, definition));
    return element("li", { role: "group", ariaLabel: name }, ...buttons, text);
  });
  root.replaceChildren(element("p", { className: "ts-text ts-caption" }), element("ul", {}, ...rows));
}

function paint(root, { annotator }) {
  const rated = [...root.verdicts.values()].filter((verdict) => verdict !== null).length;
  root.firstChild.textContent = `${annotator} has rated ${rated} of ${root.verdicts.size}.`;
  for (const button of root.querySelectorAll("button"))
    button.ariaPressed = root.verdicts.get(button.topic) === button.verdict;
}

export default ({ data, parentElement }) => {
  const root =
    parentElement.querySelector(".ts-verdicts") ??
    parentElement.appendChild(element("div", { className: "ts-verdicts" }));
  // The buttons stay in place while the sheet does, since replacing one in mid-click would lose the click.
  const shown = JSON.stringify([data.sheet, data.topics.map(({ title, name }) => [title, name])]);
  if (root.shown !== shown) build(root, data);
  Object.assign(root, { shown, verdicts: verdictsOf(data) });
  paint(root, data.sheet);
};
