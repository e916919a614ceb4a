// Beside the map: what a topic is, what its papers say, and a list of papers.

const BUTTONS = 2; // further topic actions go in a menu
const ORIGINS = { phrase: "A phrase from these papers, not from Wikipedia", own: "A user-defined topic" };

class Panel {
  constructor({ notes, request, act, showPaper }) {
    Object.assign(this, { notes, act, showPaper, scrolls: new Map() });
    const fold = (name, label, body) => element("details", { class: name }, element("summary", {}, label), body);
    this.about = element("div", { class: "about" });
    this.quotations = element("div");
    this.says = fold("says", "What its papers say", this.quotations);
    this.reason = element("p");
    this.why = fold("why", "Why this topic?", this.reason);
    this.actions = element("div", { class: "actions" });
    this.note = element("div");
    this.papers = new PaperList({ notes, request, act, showPaper });
    this.element = element(
      "aside",
      { class: "panel", "aria-label": "Papers", tabindex: 0 },
      this.about,
      this.says,
      this.why,
      this.actions,
      this.note,
      this.papers.elements,
    );
  }

  load(scene, content) {
    this.parts = {};
    this.papers.load(scene, content);
  }

  /** `subject` is as for PaperList, and has either a `topic` or a `heading`, and maybe a `note` and a `reason`. */
  show(subject, { topicActions = [], paperActions = [] }) {
    const { topic, key, list } = subject;
    const previous = this.subject;
    const typing = this.element.querySelector("textarea:focus");
    if (previous && !previous.isAside) this.scrolls = new Map([[previous.key, this.element.scrollTop]]);
    this.subject = subject;
    this.papers.show(subject, paperActions);
    this.redo("about", [key, subject.heading, subject.note, Boolean(list)], () => {
      fill(this.about, topic ? this.describe(subject) : this.introduce(subject));
      fill(this.quotations, list?.quotations?.map((quotation) => this.quote(quotation)) ?? []);
      this.says.hidden = !list?.quotations?.length;
    });
    this.redo("actions", [key, Boolean(topic), topicActions, this.notes.canEdit], () => this.offer(subject, topicActions));
    this.why.hidden = !subject.reason;
    this.reason.textContent = subject.reason ?? "";
    keepChildren(this.note, topic ? [this.notes.editor({ topic: topic.title }).element] : []);
    if (key !== previous?.key) this.element.scrollTop = this.scrolls.get(key) ?? 0;
    if (typing?.isConnected) typing.focus({ preventScroll: true });
  }

  /** Rebuild a part only when what it shows has changed, so that focus and open menus stay. */
  redo(part, facts, build) {
    if (!sameJson(this.parts[part], facts)) build();
    this.parts[part] = facts;
  }

  introduce({ heading, note, isAside }) {
    return [
      isAside && button("← Back", () => this.showPaper(null), { class: "link" }),
      element("h3", { dir: "auto" }, heading),
      note && element("p", { class: "definition" }, note),
    ];
  }

  describe({ topic, note, list, isRoot }) {
    const stem = (title) => title.toLowerCase().replace(/s$/, "");
    const aliases = [topic.title, ...topic.merged].filter((title) => stem(title) !== stem(topic.name)).join(", ");
    const source = ORIGINS[topic.kind]
      ? !isRoot && element("span", { class: "facts" }, ORIGINS[topic.kind])
      : outsideLink(topic.kind === "category" ? "Wikipedia category" : "Wikipedia", topic.address);
    const profile = [list?.years, list?.terms.join(", ")].filter(Boolean).join(" · ");
    return [
      element("h3", { dir: "auto" }, topic.name),
      note && element("p", { class: "facts" }, note),
      element("p", { class: "definition" }, topic.definition && `${topic.definition} `, source),
      aliases && element("p", { class: "facts aliases", title: aliases }, `Also: ${aliases}`),
      profile && element("p", { class: "facts profile", title: "Its years and most telling terms" }, profile),
    ];
  }

  quote({ text, paper }) {
    return element("blockquote", {}, element("p", { dir: "auto" }, `“${text}”`), paperLink(paper, this.papers.host));
  }

  /** An action is an id, a label, and maybe the kinds of topic that it is for. The first topic's kind is "root". */
  offer({ topic, isRoot }, allActions) {
    if (!topic) return fill(this.actions);
    const actions = allActions.filter(([, , kinds]) => !kinds || kinds.includes(isRoot ? "root" : topic.kind));
    const act = (action) => this.act(action, topic.title, null);
    fill(
      this.actions,
      actions.slice(0, BUTTONS).map(([id, label]) => button(label, () => act(id))),
      this.notes.canEdit && button("Note", () => this.notes.editor({ topic: topic.title }).open()),
      menu("More", "More actions for this topic", actions.slice(BUTTONS), act),
    );
  }
}
