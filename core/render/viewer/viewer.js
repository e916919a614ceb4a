// The viewer: holds T, the selection and the view, and keeps its parts in step with them.
//
// For tests and benchmarks, the element `.viewer` has the property `viewer`: see `boxes` and `isGliding`.
// Each topic on the map is the clickable element `[data-topic="Title"]`.

class Viewer {
  /** `report` hears of the size, the selection and wanted papers; `act` hears of the host's actions. */
  constructor(parent, { compact = false, report = () => {}, act = () => {} } = {}) {
    Object.assign(this, { compact, report, view: "Map", selected: null, rest: null, wanted: null });
    const select = (title) => (this.set({ selected: title, rest: null }), this.tell());
    this.stage = new Stage(select);
    this.outline = new Outline(select);
    this.panel = compact ? null : new Panel({ act, want: (wanted) => this.want(wanted) });
    this.footer = new Footer((rest) => this.set({ rest }));
    this.toolbar = compact
      ? null
      : new Toolbar({
          resize: (size) => this.set({ size }),
          settle: () => this.tell(),
          switchTo: (view) => this.set({ view }),
          enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen()),
        });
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
   * Show a scene. `state` may set `size` and `selected`. `extras` may hold `reasons`, `topicActions`,
   * `paperActions`, `deliveries` of papers, and a `guest`: a selected topic that no summary holds.
   */
  update(scene, state, extras = {}) {
    if (scene !== this.scene) {
      this.stage.load(scene);
      this.panel?.load(scene);
      this.wanted = null;
    }
    this.set({ scene, extras, ...state });
  }

  set(changes) {
    Object.assign(this, changes);
    const { scene, view } = this;
    const size = Math.min(this.size, scene.topics.length);
    const subject = this.panel && this.subject(size);
    const selected = subject ? subject.topic?.title : this.selected;
    this.stage.element.hidden = view !== "Map" || size === 0;
    this.outline.element.hidden = view !== "Outline" || size === 0;
    this.empty.hidden = size > 0;
    this.toolbar?.show(size, scene.topics.length, view);
    this.footer.show(scene, size, view);
    this.panel?.show(subject, this.extras);
    if (view === "Map") this.stage.show(size, selected);
    else this.outline.show(scene, size, selected);
  }

  /** What the panel shows: the papers left out, the selected topic, or else the first. */
  subject(size) {
    const { scene, extras } = this;
    if (this.rest === "only-first" && size > 0) {
      const note = `These papers are under ${scene.topics[0].name}, but under no other topic shown.`;
      return { shelf: this.rest, total: scene.onlyFirst[size], heading: "Only under the first topic", note };
    }
    if (this.rest || size === 0) {
      const note = "These papers are under none of the topics shown.";
      return { shelf: "uncovered", total: scene.paperCount - scene.covered[size], heading: "Not covered", note };
    }
    const about = (topic, more) => ({ topic, shelf: topic.number, total: topic.total, ...more });
    const { guest } = extras;
    if (guest?.topic.title === this.selected)
      return about(guest.topic, { under: guest.under, note: "Not on the map." });
    const position = Math.max(
      0,
      scene.topics.findIndex((topic) => topic.title === this.selected),
    );
    const topic = scene.topics[position];
    const note = position < size ? "" : `Joins the map at ${position + 1} topics.`;
    return about(topic, { under: scene.under[topic.number], reason: extras.reasons?.[position], note });
  }

  want(wanted) {
    if (sameJson(wanted, this.wanted)) return;
    this.wanted = wanted;
    if (wanted) this.tell();
  }

  tell() {
    this.report({ size: this.size, selected: this.selected, wanted: this.wanted });
  }

  /** The topics on the map as last painted: title, font size, and box in the viewport's pixels. */
  boxes() {
    const { left, top } = this.stage.extent.getBoundingClientRect();
    return this.stage.cards
      .filter((card) => card.opacity > 0)
      .map(({ topic, x, y, width, height, scale }) => ({
        title: topic.title,
        fontSize: this.scene.style.fontSize * scale,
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
