// The papers that have reached the browser, and how one of them is shown.

const EXCERPT_LENGTH = 190;
const EXCERPT_LEAD = 60;

class Stock {
  constructor() {
    this.papers = {};
    this.lists = {};
  }

  add({ pages, papers }) {
    Object.assign(this.papers, papers);
    for (const { shelf, sort, start, papers: numbers } of pages) {
      const known = this.list(shelf, sort);
      if (start <= known.length) this.lists[`${shelf} ${sort}`] = known.concat(numbers.slice(known.length - start));
    }
  }

  list(shelf, sort) {
    return this.lists[`${shelf} ${sort}`] ?? [];
  }
}

/** `characters` from `start` to `end` with the marked spans wrapped. Python counts code points, not UTF-16 units. */
function highlighted(characters, marks, start, end) {
  const parts = [];
  let at = start;
  for (const [markStart, markEnd, isOwn] of marks) {
    const [from, to] = [Math.max(markStart, at), Math.min(markEnd, end)];
    if (from >= to) continue;
    const kind = isOwn ? {} : { class: "inherited", title: "A topic under this one" };
    parts.push(characters.slice(at, from).join(""), element("mark", kind, characters.slice(from, to).join("")));
    at = to;
  }
  return [...parts, characters.slice(at, end).join("")];
}

/** The stretch of the abstract around the first mark of the topic itself, or else of any, in whole words. */
function excerptSpan(characters, marks, abstractStart) {
  const inAbstract = marks.filter(([start]) => start >= abstractStart);
  const [first, firstEnd] = inAbstract.find(([, , isOwn]) => isOwn) ?? inAbstract[0] ?? [abstractStart, abstractStart];
  const isEarly = firstEnd - abstractStart < EXCERPT_LENGTH - EXCERPT_LEAD / 2;
  const start = isEarly
    ? abstractStart
    : clamp(characters.indexOf(" ", first - EXCERPT_LEAD) + 1, first - EXCERPT_LEAD, first);
  const limit = Math.max(start, abstractStart) + EXCERPT_LENGTH;
  const space = characters.indexOf(" ", limit);
  return [Math.max(start, abstractStart), Math.min(space < 0 ? Infinity : space, limit + 30, characters.length)];
}

function paperItem(paper, own, under, actions, act) {
  const { title = "", abstract = "" } = paper;
  const characters = [...`${title}\n${abstract}`];
  const abstractStart = [...title].length + 1;
  const found = (paper.marks ?? [])
    .filter(([start, end, topic]) => start < end && under.has(topic))
    .map(([start, end, topic]) => [start, end, topic === own]);
  const marks = found.filter(
    ([start, end, isOwn]) => isOwn || !found.some(([from, to, wins]) => wins && from < end && start < to),
  );
  const [start, end] = excerptSpan(characters, marks, abstractStart);
  const isCut = start > abstractStart || end < characters.length;

  const text = element("span");
  const unfold = isCut && button("", () => write(unfold.ariaExpanded === "false"), { class: "link" });
  const write = (isWhole) => {
    const excerpt = [
      start > abstractStart && "… ",
      ...highlighted(characters, marks, start, end),
      end < characters.length && " …",
    ];
    fill(text, isWhole ? highlighted(characters, marks, abstractStart, characters.length) : excerpt);
    if (unfold)
      Object.assign(unfold, { textContent: isWhole ? "Less" : "Whole abstract", ariaExpanded: String(isWhole) });
  };
  write(false);

  const facts = [paper.byline, paper.citations && counted(paper.citations, "citation").replace(" ", "\u00a0")]
    .filter(Boolean)
    .join(" · ");
  return element(
    "li",
    { "data-paper": paper.id },
    element(
      "div",
      { class: "paper-head" },
      element(
        "h4",
        { dir: "auto" },
        paper.retracted && element("span", { class: "retracted" }, "Retracted"),
        title ? highlighted(characters, marks, 0, abstractStart - 1) : `Paper ${paper.id}`,
      ),
      menu("···", `Actions for ${title || paper.id}`, actions, (action) => act(action, paper.id)),
    ),
    facts && element("p", { class: "facts" }, facts),
    abstract && element("p", { class: "abstract", dir: "auto" }, text),
    element(
      "p",
      { class: "links" },
      unfold,
      outsideLink(paper.doi ? "DOI" : "Source", paper.address, paper.doi),
      outsideLink("Open access", paper.openAccess),
    ),
  );
}
