// Python owns the label. This shows it, and sends what the annotator does through the page's outbox.
const MOST_ROWS = 150;
const TYPING_PAUSE_MS = 800;
const boards = new WeakMap();

function element(tag, text = "", attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("-", " ").toLowerCase();

/** A text box that sends only what its user typed, and otherwise follows the saved text. */
class NoteBox {
  known = "";

  constructor(input, send) {
    Object.assign(this, { input, send });
    input.onchange = () => this.save();
    input.oninput = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), TYPING_PAUSE_MS);
    };
  }

  save() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    const change = { do: "note", field: this.input.name, old: this.known, new: this.input.value };
    [this.timer, this.known] = [undefined, change.new];
    if (change.old !== change.new) this.send(change);
  }

  show(saved, pending) {
    if (this.timer) return;
    this.known = pending.findLast((action) => action.field === this.input.name)?.new ?? saved[this.input.name];
    if (this.input.value !== this.known) this.input.value = this.known.replace(/\r?\n/g, " ");
  }
}

class Board {
  sort = "papers";
  active = 0;

  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.input = this.find("input");
    this.input.oninput = () => this.showRows(0);
    const boxes = [...root.querySelectorAll(".notes input")];
    this.notes = boxes.map((box) => new NoteBox(box, (action) => this.send(action)));
    this.find("tbody").onmousemove = (event) => {
      if (event.movementX || event.movementY) this.activate(event.target.closest("tr")?.sectionRowIndex);
    };
    root.onclick = (event) => this.clicked(event.target);
    root.onkeydown = (event) => this.pressed(event);
    this.input.focus({ preventScroll: true });
  }

  /** The rows are large, so Python sends them only until it hears which version is here. */
  update(data, tell) {
    if (data.rows && data.version !== this.version) {
      this.rows = data.rows.map((row, id) => ({ ...row, id, words: plain(`${row.name} ${row.aliases}`) }));
      this.version = data.version;
    }
    if (data.rows || data.version !== this.version) tell("version", this.version ?? "");
    if (data.version !== this.version) return;
    // Redrawing for nothing would swallow a click that is under way.
    const state = JSON.stringify({ ...data, rows: null });
    if (state === this.state) return;
    [this.data, this.state] = [data, state];
    for (const row of this.rows) row.fresh = data.newPapers[row.id];
    this.showRows(this.active);
    this.showSequence();
    for (const box of this.notes) box.show(data.notes, this.pending);
  }

  /** This label's actions that are not yet on disk. */
  get pending() {
    const { task, annotator, handled } = this.data;
    const letters = globalThis.topicScopeOutbox?.pending("board") ?? [];
    const actions = letters.filter(({ id }) => !handled.includes(id)).map(({ action }) => action);
    return actions.filter((action) => action.task === task && action.annotator === annotator);
  }

  /** The titles in the sequence, and after them those on their way into it. */
  get titles() {
    const adding = this.pending.filter((action) => action.do === "add").map((action) => action.title);
    return [...new Set([...this.data.sequence.map((id) => this.rows[id].title), ...adding])];
  }

  send(action) {
    if (!this.data) return;
    for (const box of this.notes) box.save();
    topicScopeOutbox.send("board", { ...action, task: this.data.task, annotator: this.data.annotator });
    this.showPending();
  }

  add(row) {
    if (!row || this.data.finished) return;
    this.send({ do: "add", title: row.title });
    this.input.focus({ preventScroll: true });
    if (!this.input.value) return;
    this.input.value = "";
    this.showRows(0);
  }

  clicked(target) {
    const [header, button, line] = ["th", "[data-do]", "tbody tr"].map((selector) => target.closest(selector));
    if (header) {
      this.reversed = this.sort === header.dataset.sort && !this.reversed;
      this.sort = header.dataset.sort;
      this.showRows(0);
    } else if (button) this.send({ ...button.dataset });
    else if (line) this.add(this.shown[line.sectionRowIndex]);
  }

  pressed(event) {
    if (!this.data || event.isComposing) return;
    const steps = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const command = event.ctrlKey || event.metaKey;
    const item = event.target.closest("ol li");
    const title = item?.dataset.title ?? this.titles.at(-1);
    if (command && event.key === "Enter") this.send({ do: "finish" });
    else if (event.target.closest(".notes")) return;
    else if (command && event.key === "z" && !this.input.value) this.send({ do: "undo" });
    else if (event.altKey && event.code === "KeyS") this.send({ do: "skip" });
    else if (event.altKey && steps && title) {
      this.focused = title;
      this.send({ do: "move", title, steps });
    } else if (item && ["Delete", "Backspace"].includes(event.key)) this.send({ do: "remove", title });
    else if (item && steps) (steps < 0 ? item.previousSibling : item.nextSibling)?.focus();
    else if (steps) this.activate(this.active + steps)?.scrollIntoView({ block: "nearest" });
    else if (event.key === "Enter" && event.target === this.input) this.add(this.shown[this.active]);
    else if (event.key === "Escape" || (item && event.key.length === 1)) return this.input.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  showRows(active) {
    if (!this.data) return;
    const typed = plain(this.input.value).trim();
    const words = typed.split(/\s+/);
    const { sequence, suggested } = this.data;
    const isText = ["name", "parents"].includes(this.sort);
    const order = (a, b) => (isText ? a[this.sort].localeCompare(b[this.sort]) : b[this.sort] - a[this.sort]);
    const lead = (row) => 2 * (typed && plain(row.name) === typed) + suggested.includes(row.id);
    const found = this.rows.filter((row) => words.every((word) => row.words.includes(word)));
    found.sort((a, b) => lead(b) - lead(a) || order(a, b) * (this.reversed ? -1 : 1));
    this.shown = found.slice(0, MOST_ROWS);
    const lines = this.shown.map((row) => {
      const line = element("tr", "", { id: `topic-${row.id}` });
      line.classList.toggle("chosen", sequence.includes(row.id));
      line.classList.toggle("suggested", suggested.includes(row.id));
      const counts = [row.papers, row.own, row.fresh].map((count) => element("td", count, { class: "number" }));
      line.append(element("td", row.name), ...counts, element("td", row.parents, { title: row.parents }));
      return line;
    });
    if (found.length > MOST_ROWS || !found.length) {
      const rest = found.length ? `${found.length - MOST_ROWS} more: type to find them.` : "No such topic.";
      lines.push(element("tr"));
      lines.at(-1).append(element("td", rest, { colspan: 5 }));
    }
    this.find("tbody").replaceChildren(...lines);
    for (const header of this.find("thead tr").children) {
      const direction = isText === Boolean(this.reversed) ? "descending" : "ascending";
      header.ariaSort = header.dataset.sort === this.sort ? direction : null;
    }
    this.activate(Math.min(active, this.shown.length - 1));
  }

  activate(position) {
    const row = this.shown[position];
    if (!row) return;
    this.active = position;
    this.find("tr[aria-selected]")?.removeAttribute("aria-selected");
    const line = this.find("tbody").children[position];
    line.ariaSelected = "true";
    this.input.setAttribute("aria-activedescendant", line.id);
    const kinds = {
      category: "A Wikipedia category.",
      phrase: "A phrase from the papers, not from Wikipedia.",
      own: "A topic that you added.",
    };
    const samples = element("ul", "", { "aria-label": "Sample papers" });
    samples.append(...row.samples.map((title) => element("li", title)));
    this.find(".detail").replaceChildren(
      element("strong", `${row.name}. `), row.definition || kinds[row.kind] || "", samples,
    );
    return line;
  }

  showSequence() {
    const { sequence, length, finished, covered, paperCount } = this.data;
    const list = this.find("ol");
    const hadFocus = list.matches(":focus-within");
    const focused = this.focused ?? list.querySelector("li:focus-within")?.dataset.title;
    const items = Array.from({ length }, (_, place) => this.item(this.rows[sequence[place]], finished));
    list.replaceChildren(...items);
    this.showPending();
    if (hadFocus || this.focused) (items.find((item) => item.dataset.title === focused) ?? this.input).focus();
    if (!this.pending.length) this.focused = undefined;
    this.find(".count").textContent = finished ? "Finished and saved." : `${sequence.length} of ${length} topics`;
    Object.assign(this.find("progress"), { max: paperCount, value: covered });
    this.find(".coverage").textContent = `Topics after the first cover ${covered} of ${paperCount} papers.`;
  }

  /** Topics stand faintly in their places until they are on disk. The buttons count them already. */
  showPending() {
    const { sequence, length, finished, canUndo } = this.data;
    const { pending, titles } = this;
    for (const [place, item] of this.find("ol").querySelectorAll(".empty").entries()) {
      item.textContent = this.rows.find((row) => row.title === titles[sequence.length + place])?.name ?? "";
      item.ariaLabel = item.textContent ? `Saving ${item.textContent}` : "Empty place";
    }
    for (const item of this.find("ol").querySelectorAll("li[data-title]")) {
      const isLeaving = pending.some((action) => action.do === "remove" && action.title === item.dataset.title);
      item.classList.toggle("leaving", isLeaving);
    }
    const unusable = { undo: !canUndo && !pending.length, finish: titles.length < length };
    for (const button of this.find(".label").querySelectorAll("header button, footer button")) {
      button.hidden = finished !== (button.dataset.do === "reopen");
      button.disabled = Boolean(unusable[button.dataset.do]);
    }
  }

  item(row, finished) {
    if (!row) return element("li", "", { class: "empty", "aria-label": "Empty place" });
    const item = element("li", "", { tabindex: 0, "data-title": row.title });
    item.append(element("span", row.name));
    const buttons = [["↑", "Move up", "move", -1], ["↓", "Move down", "move", 1], ["✕", "Remove", "remove", 0]];
    for (const [sign, name, action, steps] of finished ? [] : buttons) {
      const data = { "data-do": action, "data-title": row.title, "data-steps": steps };
      item.append(element("button", sign, { "aria-label": `${name}: ${row.name}`, tabindex: -1, ...data }));
    }
    return item;
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".board");
  if (!boards.has(root)) boards.set(root, new Board(root));
  boards.get(root).update(data, setStateValue);
}
