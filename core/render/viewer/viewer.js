// The viewer: holds T, the selection and the view, and keeps its parts in step with them.
//
// For tests and benchmarks, the element `.viewer` has the property `viewer`: see `boxes` and `isGliding`.
// Each topic on the map is the clickable element `[data-topic="Title"]`.

class Viewer {
  /**
   * `send` takes every message for Python, and is absent in an exported page. A message has a `type`:
   * "view" (size, selected, mode), "action" (action, topic, paper), "note" (paper, topic, changes), or
   * "request", for ViewerData.answer.
   */
  constructor(parent, { compact = false, send = null } = {}) {
    Object.assign(this, { send, mode: "map", selected: null, rest: null, paper: null });
    const select = (title) => {
      this.set({ selected: title, rest: null, paper: null });
      this.sendView();
      // In a narrow window the panel is under the map, where the change would go unseen.
      if (this.panel?.element.offsetTop > this.footer.element.offsetTop)
        this.panel.about.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    this.notes = new Notes(send, () => this.set({}));
    this.stage = new Stage(select);
    this.outline = new Outline(select);
    this.footer = new Footer((rest) => this.set({ rest, paper: null }));
    if (!compact) {
      this.panel = new Panel({
        notes: this.notes,
        request: send && ((wanted) => this.request(wanted)),
        act: (action, topic, paper) => this.act(action, topic, paper),
        showPaper: (paper) => this.set({ paper }),
      });
      this.toolbar = new Toolbar({
        resize: (size) => this.set({ size }),
        settle: () => this.sendView(),
        switchTo: (mode) => (this.set({ mode }), this.sendView()),
        enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen()),
      });
    }
    this.empty = element("p", { class: "empty" }, "No topics to show.");
    this.element = element(
      "div",
      { class: compact ? "viewer compact" : "viewer" },
      element(
        "div",
        { class: "left" },
        this.toolbar?.element,
        this.stage.element,
        this.outline.element,
        this.empty,
        this.footer.element,
      ),
      this.panel?.element,
    );
    this.element.viewer = this;
    parent.append(element("div", { class: "viewer-frame" }, this.element));
    this.scheme = matchMedia("(prefers-color-scheme: dark)");
    this.scheme.onchange = () => this.set({});
  }

  /**
   * Show a scene. `state` may set `size`, `selected` and `mode`. `extras` may hold `reasons`, `topicActions`,
   * `paperActions`, `notes` with the `unsaved` messages, the `answer` to a request, and a `listing` of any
   * papers (key, heading, note, papers), which takes over the panel whenever its key changes.
   */
  update(scene, state, extras = {}) {
    if (scene !== this.scene) {
      Object.assign(this, { content: new Content(), requested: null, paper: null });
      this.content.add(scene.content ?? { lists: [], papers: [], reasons: [] });
      this.stage.load(scene);
      this.panel?.load(scene, this.content);
    }
    if (extras.answer) this.content.add(extras.answer);
    this.notes.load(extras.notes, extras.unsaved ?? [], this.content);
    if ("selected" in state && state.selected !== this.selected) Object.assign(this, { rest: null, paper: null });
    const { listing = null } = extras;
    if (listing && listing.key !== this.listing?.key) Object.assign(this, { rest: "listing", paper: null });
    if (!listing && this.rest === "listing") this.rest = null;
    if (!sameJson(listing, this.listing)) this.listing = listing;
    this.set({ scene, extras, ...state });
  }

  set(changes) {
    Object.assign(this, changes);
    const { scene, mode } = this;
    const size = Math.min(this.size, scene.topics.length);
    const subject = this.panel && this.subject(size);
    const selected = subject ? subject.topic?.title : this.selected;
    this.stage.element.hidden = mode !== "map" || size === 0;
    this.outline.element.hidden = mode !== "outline" || size === 0;
    this.empty.hidden = size > 0;
    this.toolbar?.show(size, scene.topics.length, mode);
    this.footer.show(scene, size, mode);
    this.panel?.show(this.paper === null ? subject : this.similarPapers(), this.extras);
    if (mode === "map") this.stage.show(size, selected);
    else this.outline.show(scene, size, selected, this.notes.readCounts);
  }

  /** What the panel shows: a listing, the papers left out, the selected topic, or else the first. */
  subject(size) {
    const { scene, listing } = this;
    const listed = (key, more) => ({ key, list: this.content.lists.get(key), ...more });
    if (this.rest === "listing") return { ...listing, key: `listing:${listing.key}`, list: listing };
    if (this.rest === "only-first" && size > 0) {
      const note = `These papers are under ${scene.topics[0].name}, but under no other topic shown.`;
      return listed(this.rest, { total: scene.onlyFirst[size], heading: "Only under the first topic", note });
    }
    if (this.rest || size === 0) {
      const note = "These papers are under none of the topics shown.";
      return listed("uncovered", { total: scene.paperCount - scene.covered[size], heading: "Not covered", note });
    }
    let position = scene.topics.findIndex((topic) => topic.title === this.selected);
    if (position < 0 && this.selected !== null && this.send) {
      const other = listed(`topic:${this.selected}`, { heading: this.selected, note: "Not on the map." });
      if (!other.list || other.list.topic) return { ...other, topic: other.list?.topic };
    }
    position = Math.max(position, 0);
    const topic = scene.topics[position];
    const note = position < size ? "" : `Joins the map at ${position + 1} topics.`;
    return listed(`topic:${topic.title}`, { topic, isRoot: position === 0, reason: this.extras.reasons?.[position], note });
  }

  similarPapers() {
    const key = `similar:${this.paper}`;
    return { key, list: this.content.lists.get(key), heading: "Similar papers", isAside: true };
  }

  request(wanted) {
    if (sameJson(wanted, this.requested)) return;
    this.requested = wanted;
    if (wanted) this.send({ type: "request", ...wanted });
  }

  /** An action whose label ends in an ellipsis opens a dialog, which full screen would hide. */
  act(action, topic, paper) {
    const [, label] = this.extras[paper === null ? "topicActions" : "paperActions"].find(([id]) => id === action);
    if (document.fullscreenElement && label.endsWith("…")) document.exitFullscreen();
    this.send({ type: "action", action, topic, paper });
  }

  sendView() {
    this.send?.({ type: "view", size: this.size, selected: this.selected, mode: this.mode });
  }

  /** The topics on the map as last painted: title, font size, and box in the viewport's pixels. */
  boxes() {
    const { left, top } = this.stage.extent.getBoundingClientRect();
    return this.stage.cards
      .filter((card) => card.to)
      .map(({ topic, x, y, width, height, scale, shapes: [, , texts] }) => ({
        title: topic.title,
        fontSize: texts[0][3] * scale,
        x: left + x,
        y: top + y - height / 2,
        width,
        height,
      }));
  }

  get isGliding() {
    return Boolean(this.stage.painting);
  }

  destroy() {
    this.scheme.onchange = null;
    this.stage.destroy();
    this.element.parentElement.remove();
  }
}

globalThis.TopicScopeViewer = Viewer;
