// One paper in the panel.

const EXCERPT_LENGTH = 190;
const EXCERPT_LEAD = 60;

/** The pieces' text from `start` to `end`, with the mentions that `marked` names in marks. */
function highlighted(pieces, marked, start = 0, end = Infinity) {
  const runs = [];
  let at = 0;
  for (const piece of pieces) {
    const text = textOf(piece).slice(Math.max(start - at, 0), Math.max(end - at, 0));
    const isMarked = Boolean(marked) && mentions(piece, marked.topics);
    at += textOf(piece).length;
    if (runs.at(-1)?.isMarked === isMarked) runs.at(-1).text += text;
    else if (text) runs.push({ text, isMarked });
  }
  return runs.map(({ text, isMarked }) => (isMarked ? element("mark", marked.style, text) : text));
}

/** The stretch around the first mark, in whole words. */
function excerptSpan(pieces, marked) {
  const text = plainText(pieces);
  const index = marked ? pieces.findIndex((piece) => mentions(piece, marked.topics)) : 0;
  const first = plainText(pieces.slice(0, Math.max(index, 0))).length;
  const isEarly = first < EXCERPT_LENGTH - EXCERPT_LEAD;
  const start = isEarly ? 0 : clamp(text.indexOf(" ", first - EXCERPT_LEAD) + 1, first - EXCERPT_LEAD, first);
  const space = text.indexOf(" ", start + EXCERPT_LENGTH);
  return [start, Math.min(space < 0 ? Infinity : space, start + EXCERPT_LENGTH + 30, text.length)];
}

/** The excerpt, and the button that unfolds the whole abstract if there is more. */
function foldedAbstract(pieces, marked) {
  const [start, end] = excerptSpan(pieces, marked);
  const isShort = end < plainText(pieces).length;
  const text = element("p", { class: "abstract", dir: "auto" });
  const unfold = (start > 0 || isShort) && button("", () => write(unfold.ariaExpanded === "false"), { class: "link" });
  const write = (isWhole) => {
    const excerpt = [start > 0 && "… ", ...highlighted(pieces, marked, start, end), isShort && " …"];
    fill(text, isWhole ? highlighted(pieces, marked) : excerpt);
    if (unfold) Object.assign(unfold, { textContent: isWhole ? "Less" : "Abstract", ariaExpanded: String(isWhole) });
  };
  write(false);
  return [pieces.length && text, unfold];
}

/** A paper's title on one line, which leads to the paper. */
function paperLink(position, { content, showPaper, canShow }) {
  const title = content.title(position);
  if (!canShow(position)) return element("span", { class: "paper-link", title }, title);
  return button(title, () => showPaper(position), { class: "link paper-link", title, dir: "auto" });
}

/** Why a paper that has no phrase to mark is under the topic. */
function explanation({ terms, similar }, host) {
  return (
    terms.length + similar.length > 0 &&
    element(
      "div",
      { class: "explanation" },
      terms.length && element("p", {}, "Shares with this topic: ", element("b", {}, terms.join(", "))),
      similar.map((position) => element("p", { class: "like" }, "Like", paperLink(position, host))),
    )
  );
}

class PaperItem {
  /** `host` has the content, the notes, the paper actions, and the functions act, canShow and showPaper. */
  constructor(position, list, host) {
    const { content, notes } = host;
    const paper = content.papers.get(position);
    const name = content.title(position);
    Object.assign(this, { paper, notes });
    const toggle = (mark) => () => notes.change({ paper: paper.id }, { [mark]: !this.marks[mark] });
    const locked = { disabled: notes.canEdit ? undefined : "" };
    this.star = button("", toggle("starred"), { class: "star", "aria-label": "Star", title: "Star", ...locked });
    this.read = button("Read", toggle("read"), { class: "link read", title: "Mark as read", ...locked });
    this.addNote = button("Note", () => notes.editor({ paper: paper.id }).open(), { class: "link" });
    this.advice = element("p", { class: "advice" });
    this.review = element("span", { class: "tag" }, "Review");

    const marked = marking(paper, list);
    const [abstract, unfold] = foldedAbstract(paper.abstract ?? [], marked);
    const citations = paper.citations && counted(paper.citations, "citation").replace(" ", "\u00a0");
    const facts = [paper.byline, citations].filter(Boolean).join(" · ");
    const reason = content.reason(list, position);
    this.element = element(
      "li",
      { "data-paper": paper.id },
      this.advice,
      element(
        "div",
        { class: "paper-head" },
        element(
          "h4",
          { dir: "auto" },
          paper.retracted && element("span", { class: "tag retracted" }, "Retracted"),
          paper.review && this.review,
          paper.title ? highlighted(paper.title, marked) : name,
        ),
        this.star,
        menu("···", `Actions for ${name}`, host.paperActions, (action) => host.act(action, paper.id)),
      ),
      facts && element("p", { class: "facts" }, facts),
      abstract,
      reason && explanation(reason, host),
      element(
        "p",
        { class: "links" },
        unfold,
        host.canShow(position) && button("Similar", () => host.showPaper(position), { class: "link" }),
        outsideLink(paper.doi ? "DOI" : "Source", paper.address, paper.doi),
        outsideLink("Open access", paper.openAccess),
        element("span", { class: "mine" }, this.addNote, this.read),
      ),
    );
  }

  get marks() {
    return this.notes.papers.get(this.paper.id) ?? {};
  }

  refresh(advice = "") {
    const { marks, notes } = this;
    Object.assign(this.advice, { textContent: advice, hidden: !advice });
    this.review.hidden = advice.startsWith("Review");
    for (const [toggle, isOn] of [
      [this.star, marks.starred],
      [this.read, marks.read],
    ])
      Object.assign(toggle, { ariaPressed: String(Boolean(isOn)), hidden: !isOn && !notes.canEdit });
    this.addNote.hidden = !notes.canEdit;
    const box = notes.editor({ paper: this.paper.id }).element;
    if (box.parentNode !== this.element) this.element.append(box);
    return this.element;
  }
}
