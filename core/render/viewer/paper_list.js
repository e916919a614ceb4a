// A list of papers with its count, its order and its filter. It asks for the papers that it lacks.

const SORTS = { first: "Read first", central: "Most central", citations: "Most cited", date: "Newest" };
const FILTERS = { all: "All", starred: "Starred", unread: "Unread", read: "Read", note: "With notes" };

function options(select, names) {
  fill(
    select,
    names.map(([value, name]) => element("option", { value }, name)),
  );
}

class PaperList {
  constructor({ notes, request, act, showPaper }) {
    Object.assign(this, { notes, request, act, showPaper, limits: new Map() });
    const change = () => this.refresh();
    this.total = element("span", { role: "status" });
    this.sorter = element("select", { "aria-label": "Order of the papers", change });
    this.filter = element("select", { "aria-label": "Which papers", change });
    options(this.filter, Object.entries(FILTERS));
    this.list = element("ol", { class: "papers" });
    const showMore = () => (this.limits.set(this.subject.key, this.limit + 2 * this.scene.pageSize), this.refresh());
    this.more = button("", showMore, { class: "more" });
    this.elements = [
      element("div", { class: "list-head" }, this.total, this.filter, this.sorter),
      this.list,
      this.more,
    ];
  }

  load(scene, content) {
    Object.assign(this, { scene, content, built: null });
    const sort = this.sorter.value;
    const sorts = Object.entries(SORTS).filter(([name], index) => index < 2 || name in scene.sortKeys);
    options(this.sorter, sorts);
    if (sorts.some(([name]) => name === sort)) this.sorter.value = sort;
  }

  get limit() {
    return this.limits.get(this.subject.key) ?? this.scene.pageSize;
  }

  /** `subject` has a list's `key`, the `list` if it has come, and the `total` of it to show, if not all. */
  show(subject, paperActions) {
    const built = [subject.key, paperActions, this.notes.canEdit];
    if (!sameJson(built, this.built) || subject.list !== this.subject.list)
      Object.assign(this, { built, items: new Map(), arranged: null });
    Object.assign(this, { subject, paperActions });
    this.refresh();
  }

  refresh() {
    const { subject, content, notes } = this;
    const { list, key } = subject;
    const isSorted = Boolean(subject.topic);
    this.sorter.hidden = !isSorted || subject.topic.total < 2;
    this.filter.hidden = subject.isAside || (notes.papers.size === 0 && this.filter.value === "all");
    const [sort, filter] = [isSorted ? this.sorter.value : "central", this.filter.hidden ? "all" : this.filter.value];
    const arranged = [sort, filter, subject.total, notes.version];
    if (!sameJson(arranged, this.arranged)) this.arrange(list, sort, filter);
    this.arranged = arranged;

    const wanted = this.papers.slice(0, this.limit);
    const lacking = this.request ? wanted.filter((position) => !content.isReady(list, position)) : [];
    const shown = lacking.length ? wanted.slice(0, wanted.indexOf(lacking[0])) : wanted;
    const advice = new Map(sort === "first" ? list?.readFirst.map(({ paper, reason }) => [paper, reason]) : []);
    keepChildren(
      this.list,
      shown.map((position) => this.item(position).refresh(advice.get(position))),
    );
    const isWaiting = !list || lacking.length > 0;
    const left = this.papers.length - shown.length;
    this.more.hidden = !isWaiting && left === 0;
    this.more.textContent = isWaiting ? "Loading…" : `Show more (${figure(left)} left)`;
    this.request?.(isWaiting ? { list: key, needsList: !list, papers: lacking } : null);
  }

  arrange(list, sort, filter) {
    const all = list?.papers.slice(0, this.subject.total) ?? [];
    const marked = this.notes.having(filter === "unread" ? "read" : filter);
    const first = sort === "first" && list ? list.readFirst.map(({ paper }) => paper) : [];
    const ordered = [...first, ...all.filter((paper) => !first.includes(paper))];
    this.papers = filter === "all" ? ordered : ordered.filter((paper) => marked.has(paper) !== (filter === "unread"));
    const keys = this.scene.sortKeys[sort];
    if (keys) this.papers.sort((one, other) => keys[other] - keys[one]);

    const { topic, isAside } = this.subject;
    const total = topic?.total ?? this.subject.total ?? all.length;
    const read = this.notes.having("read");
    const readCount = all.filter((paper) => read.has(paper)).length;
    const count = filter === "all" ? counted(total) : `${figure(this.papers.length)} of ${figure(total)}`;
    const title = topic && `${topic.counts}. Inherited papers are those of the topics under this one.`;
    const progress = readCount && element("span", { class: "facts" }, ` · ${figure(readCount)} read`);
    fill(this.total, element("b", { title }, count), progress);
    this.total.parentNode.hidden = Boolean(isAside);
  }

  item(position) {
    if (!this.items.has(position)) this.items.set(position, new PaperItem(position, this.subject.list, this.host));
    return this.items.get(position);
  }

  get host() {
    const { content, notes, paperActions, showPaper } = this;
    const act = (action, paper) => this.act(action, this.subject.topic?.title ?? null, paper);
    const canShow = (position) => Boolean(this.request) || content.lists.has(`similar:${position}`);
    return { content, notes, paperActions, act, showPaper, canShow };
  }
}
