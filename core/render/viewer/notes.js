// The reader's stars, read marks and notes: as Python last sent them, with later changes laid over them.

const SAVE_DELAY_MS = 500;
const MAX_NOTE_LENGTH = 20000;

class Notes {
  /** `send` is null where nothing can be saved. */
  constructor(send, changed) {
    Object.assign(this, { send, changed, version: 0, editors: new Map() });
  }

  load(saved, unsaved, content) {
    if (content === this.content && sameJson([saved, unsaved], this.loaded)) return;
    Object.assign(this, { content, loaded: [saved, unsaved], canEdit: Boolean(saved && this.send) });
    this.papers = new Map((saved?.papers ?? []).map((paper) => [paper.id, paper]));
    this.topics = new Map(saved?.topics ?? []);
    this.readCounts = saved?.read ?? [];
    this.version++;
    for (const message of unsaved) if (message.type === "note") this.apply(message);
  }

  apply({ paper: id, topic, changes }) {
    this.version++;
    if (id === null) return void this.topics.set(topic, changes.note);
    const position = [...this.content.papers.values()].find((paper) => paper.id === id)?.position;
    this.papers.set(id, { position, ...this.papers.get(id), ...changes });
  }

  change(subject, changes) {
    const message = { type: "note", paper: null, topic: null, ...subject, changes };
    this.apply(message);
    this.send(message);
    this.changed();
  }

  /** The positions of the papers that have "starred", "read" or "note" set. */
  having(mark) {
    return new Set([...this.papers.values()].filter((paper) => paper[mark]).map((paper) => paper.position));
  }

  /** The box for the note on `{ paper }` or `{ topic }`. It outlives the list around it, and so does what is typed. */
  editor(subject) {
    const key = JSON.stringify(subject);
    if (!this.editors.has(key)) this.editors.set(key, new NoteEditor(subject, this));
    return this.editors.get(key).refresh();
  }

  text({ paper, topic }) {
    return (paper === undefined ? this.topics.get(topic) : this.papers.get(paper)?.note) ?? "";
  }
}

class NoteEditor {
  constructor(subject, notes) {
    Object.assign(this, { subject, notes });
    const name = `Your note on this ${Object.keys(subject)[0]}`;
    this.element = element("textarea", {
      class: "note",
      "aria-label": name,
      placeholder: name,
      maxlength: MAX_NOTE_LENGTH,
      dir: "auto",
      keydown: (event) => event.stopPropagation(), // Streamlit has one-letter shortcuts
      input: () => {
        clearTimeout(this.saving);
        this.saving = setTimeout(() => this.save(), SAVE_DELAY_MS);
      },
      // Later, since taking the box out of a list that is being rebuilt also blurs it.
      blur: () => setTimeout(() => (this.save(), this.refresh())),
    });
  }

  save() {
    if (!this.saving) return;
    clearTimeout(this.saving);
    this.saving = null;
    this.notes.change(this.subject, { note: this.element.value });
  }

  open() {
    this.element.hidden = false;
    this.element.focus();
  }

  refresh() {
    const box = this.element;
    if (!this.saving && !box.matches(":focus")) {
      box.value = this.notes.text(this.subject);
      box.hidden = !box.value;
    }
    box.readOnly = !this.notes.canEdit;
    return this;
  }
}
