// The same summary as an ARIA tree, for the keyboard and for screen readers.

class Outline {
  constructor(select) {
    this.select = select;
    this.collapsed = new Set();
    const keydown = (event) => this.press(event);
    this.element = element("div", { class: "outline", role: "tree", "aria-label": "Topics", keydown });
  }

  show(scene, size, selected, readCounts) {
    if (scene !== this.scene || size !== this.size || !sameJson(readCounts, this.readCounts)) {
      Object.assign(this, { scene, size, readCounts });
      const hadFocus = this.element.matches(":focus-within");
      this.rows = this.makeRows();
      fill(
        this.element,
        this.rows.map((row) => row.element),
      );
      this.current = this.rows.find((row) => row.topic.title === this.current?.topic.title);
      this.fold();
      if (hadFocus) this.focus(this.current ?? this.rows[0]);
    }
    for (const row of this.rows) row.element.setAttribute("aria-selected", row.topic.title === selected);
    const visible = this.rows.filter((row) => !row.element.hidden);
    const chosen = visible.find((row) => row.topic.title === selected);
    this.setTabStop(visible.includes(this.current) ? this.current : (chosen ?? visible[0]));
  }

  makeRows() {
    const { scene, size } = this;
    const path = [{ children: [] }];
    const rows = (scene.frames[size - 1]?.outline ?? []).map(([position, depth, remarks]) => {
      const row = { position, depth, remarks, topic: scene.topics[position], children: [] };
      Object.assign(row, { parent: depth ? path[depth] : null, siblings: path[depth].children });
      row.siblings.push(row);
      return (path[depth + 1] = row);
    });
    for (const row of rows) row.element = this.makeItem(row);
    return rows;
  }

  makeItem(row) {
    const { topic } = row;
    const read = this.readCounts[row.position];
    const remarks = read ? [...row.remarks, `${figure(read)} read`] : row.remarks;
    const toggle = (event) => (event.stopPropagation(), this.toggle(row));
    const share = (count) => `${(100 * count) / this.scene.paperCount}%`;
    return element(
      "div",
      {
        role: "treeitem",
        "aria-level": row.depth + 1,
        "aria-setsize": row.siblings.length,
        "aria-posinset": row.siblings.indexOf(row) + 1,
        "aria-label": [topic.name, topic.counts, ...remarks].join("; "),
        style: `--depth:${row.depth};--own:${share(topic.own)};--total:${share(topic.total)}`,
        click: () => (this.focus(row), this.select(topic.title)),
      },
      element("span", { class: "twist", click: row.children.length ? toggle : undefined }),
      element("span", { class: "name" }, topic.name, remarks.length && element("small", {}, remarks.join(" · "))),
      element("span", { class: "count", title: topic.counts }, figure(topic.total)),
      element("span", { class: "share" }),
    );
  }

  isOpen(row) {
    return row.children.length > 0 && !this.collapsed.has(row.topic.title);
  }

  fold() {
    for (const row of this.rows) {
      row.element.hidden = Boolean(row.parent && (row.parent.element.hidden || !this.isOpen(row.parent)));
      if (row.children.length) row.element.setAttribute("aria-expanded", this.isOpen(row));
    }
  }

  toggle(row) {
    if (!this.collapsed.delete(row.topic.title)) this.collapsed.add(row.topic.title);
    this.fold();
    this.focus(row);
  }

  setTabStop(stop) {
    for (const row of this.rows) row.element.tabIndex = row === stop ? 0 : -1;
  }

  focus(row) {
    if (!row) return;
    this.current = row;
    this.setTabStop(row);
    row.element.focus();
  }

  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const visible = this.rows.filter((row) => !row.element.hidden);
    const index = visible.findIndex((row) => row.element === event.target);
    const row = visible[index];
    const startsWithKey = (other) => other.topic.name.toLowerCase().startsWith(event.key.toLowerCase());
    const typeAhead = () => this.focus([...visible.slice(index + 1), ...visible].find(startsWithKey));
    const action =
      {
        ArrowDown: () => this.focus(visible[index + 1]),
        ArrowUp: () => this.focus(visible[index - 1]),
        Home: () => this.focus(visible[0]),
        End: () => this.focus(visible.at(-1)),
        ArrowRight: () => (this.isOpen(row) ? this.focus(row.children[0]) : row.children.length && this.toggle(row)),
        ArrowLeft: () => (this.isOpen(row) ? this.toggle(row) : this.focus(row.parent)),
        Enter: () => this.select(row.topic.title),
        " ": () => this.select(row.topic.title),
      }[event.key] ??
      (event.key.length === 1 && typeAhead);
    if (!row || !action) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has one-letter shortcuts
    action();
  }
}
