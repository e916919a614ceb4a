// Beside the map: what a topic is and its papers, or the papers that the summary leaves out.

const SORT_NAMES = { relevance: "Most relevant", citations: "Most cited", date: "Newest" };
const BUTTONS = 2; // further topic actions go in a menu

class Panel {
  constructor({ want, act }) {
    Object.assign(this, { want, act, sort: "relevance" });
    this.about = element("div", { class: "about" });
    this.actions = element("div", { class: "actions" });
    this.reason = element("p");
    this.why = element("details", { class: "why" }, element("summary", {}, "Why this topic?"), this.reason);
    this.total = element("span", { role: "status" });
    const change = () => ((this.sort = this.sorter.value), this.listPapers());
    this.sorter = element("select", { "aria-label": "Order of the papers", change });
    this.list = element("ol", { class: "papers" });
    this.more = button("", () => ((this.limit += 2 * this.scene.pageSize), this.listPapers()), { class: "more" });
    this.element = element(
      "aside",
      { class: "panel", "aria-label": "Papers", tabindex: 0 },
      this.about,
      this.why,
      this.actions,
      element("div", { class: "list-head" }, this.total, this.sorter),
      this.list,
      this.more,
    );
  }

  load(scene) {
    Object.assign(this, { scene, stock: new Stock(), listed: null, parts: {} });
    this.stock.add(scene);
    if (!scene.sorts.includes(this.sort)) this.sort = "relevance";
    fill(
      this.sorter,
      scene.sorts.map((value) => element("option", { value }, SORT_NAMES[value])),
    );
    this.sorter.value = this.sort;
  }

  /** `subject` has a shelf, its number of papers, and either a topic or a heading and a text. */
  show(subject, { topicActions = [], paperActions = [], deliveries = [] }) {
    const { topic, shelf, total } = subject;
    const name = topic?.title ?? shelf;
    if (name !== this.name) {
      Object.assign(this, { name, limit: this.scene.pageSize });
      this.element.scrollTop = 0;
    }
    Object.assign(this, { subject, paperActions });
    this.redo("about", [name, subject.note], () =>
      fill(
        this.about,
        topic
          ? this.describe(subject)
          : [element("h3", {}, subject.heading), element("p", { class: "definition" }, subject.note)],
      ),
    );
    this.redo("actions", [name, topicActions], () => this.offer(topic ? topicActions : []));
    this.why.hidden = !subject.reason;
    this.reason.textContent = subject.reason ?? "";
    this.redo("total", [name, total], () =>
      fill(this.total, element("b", {}, counted(total)), topic && this.split(topic)),
    );
    this.sorter.hidden = !topic || this.scene.sorts.length < 2 || total < 2;
    for (const delivery of deliveries) this.stock.add(delivery);
    this.listPapers();
  }

  /** Rebuild a part only when what it shows has changed, so that focus and open menus stay. */
  redo(part, facts, build) {
    if (!sameJson(this.parts[part], facts)) build();
    this.parts[part] = facts;
  }

  describe({ topic, note }) {
    const stem = (title) => title.toLowerCase().replace(/s$/, "");
    const aliases = [topic.title, ...topic.merged].filter((title) => stem(title) !== stem(topic.name));
    const source =
      topic.kind === "phrase"
        ? element("span", { class: "phrase" }, "A phrase from these papers, not from Wikipedia")
        : outsideLink(topic.kind === "category" ? "Wikipedia category" : "Wikipedia", topic.address);
    return [
      element("h3", { dir: "auto" }, topic.name),
      note && element("p", { class: "facts" }, note),
      element("p", { class: "definition" }, topic.definition && `${topic.definition} `, source),
      aliases.length &&
        element("p", { class: "facts aliases", title: aliases.join(", ") }, `Also: ${aliases.join(", ")}`),
    ];
  }

  split({ total, own }) {
    const title = "Own papers mention the topic itself. Inherited ones mention only topics under it.";
    return (
      total > 0 && element("span", { class: "facts", title }, ` ${figure(own)} own, ${figure(total - own)} inherited`)
    );
  }

  offer(actions) {
    const act = (action) => this.act(action, this.subject.topic.title, null);
    fill(
      this.actions,
      actions.slice(0, BUTTONS).map(([id, label]) => button(label, () => act(id))),
      menu("More", "More actions for this topic", actions.slice(BUTTONS), act),
    );
  }

  listPapers() {
    const { topic, shelf, total, under } = this.subject;
    const sort = topic ? this.sort : "relevance";
    const known = this.stock.list(shelf, sort);
    const wanted = Math.min(this.limit, total);
    const listed = [shelf, sort, this.paperActions];
    if (!sameJson(listed, this.listed)) fill(this.list);
    this.listed = listed;

    while (this.list.children.length > wanted) this.list.lastChild.remove();
    const act = (action, paper) => this.act(action, topic?.title ?? null, paper);
    const topics = new Set(under);
    for (const number of known.slice(this.list.children.length, wanted)) {
      this.list.append(paperItem(this.stock.papers[number], shelf, topics, this.paperActions, act));
    }
    const isWaiting = known.length < wanted;
    const left = total - this.list.children.length;
    this.more.hidden = left === 0;
    this.more.textContent = isWaiting ? "Loading…" : `Show more (${figure(left)} left)`;
    this.want(isWaiting ? { shelf, start: known.length, stop: wanted } : null);
  }
}
