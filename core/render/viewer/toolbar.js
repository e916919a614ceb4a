// Above the map, the slider and the switch between views; below it, the coverage and the legend.

class Toolbar {
  constructor({ resize, settle, switchTo, enlarge }) {
    const input = () => resize(this.slider.valueAsNumber);
    this.slider = element("input", { type: "range", min: 1, "aria-label": "Number of topics", input, change: settle });
    this.size = element("b");
    this.views = ["Map", "Outline"].map((view) => button(view, () => switchTo(view)));
    const name = "Full screen";
    this.element = element(
      "div",
      { class: "toolbar" },
      element("label", {}, this.size, this.slider),
      element("div", { class: "switch", role: "group", "aria-label": "View" }, this.views),
      document.fullscreenEnabled && button("", enlarge, { class: "enlarge", title: name, "aria-label": name }),
    );
  }

  show(size, largest, view) {
    Object.assign(this.slider, { max: Math.max(largest, 1), value: size, disabled: largest < 2 });
    this.slider.style.setProperty("--filled", (size - 1) / Math.max(largest - 1, 1));
    this.size.textContent = counted(size, "topic");
    for (const choice of this.views) choice.ariaPressed = String(choice.textContent === view);
  }
}

class Footer {
  constructor(list) {
    this.covers = element("span");
    this.beyond = element("span");
    this.uncovered = button("", () => list("uncovered"), { class: "link" });
    this.onlyFirst = button("", () => list("only-first"), { class: "link" });
    this.coverage = element(
      "p",
      { class: "coverage" },
      element("span", {}, this.covers, this.beyond),
      this.uncovered,
      this.onlyFirst,
    );
    const key = (kind, text, title) => element("span", { class: `key ${kind}`, title }, text);
    this.keys = {
      share: key(
        "papers-key",
        "own, inherited papers",
        "The bar is a topic's share of all papers. Its darker part mentions the topic itself.",
      ),
      subtopic: key("subtopic", "subtopic", "The topic on the right is under the one on the left."),
      related: key("related", "related", "Linked with the main topic on Wikipedia, but not always a subtopic of it."),
      phrase: key("phrase-key", "phrase, not from Wikipedia", "A recurring phrase of these papers."),
    };
    this.legend = element("p", { class: "legend" }, Object.values(this.keys));
    this.element = element("div", { class: "footer" }, this.coverage, this.legend);
  }

  show(scene, size, view) {
    const kinds = (scene.frames[size - 1]?.lines ?? []).map(([, , , , isExtension]) => isExtension);
    const isMap = view === "Map";
    this.keys.share.hidden = size === 0;
    this.keys.subtopic.hidden = !(isMap && kinds.includes(false));
    this.keys.related.hidden = !(isMap && kinds.includes(true));
    this.keys.phrase.hidden = !(isMap && scene.topics.slice(0, size).some((topic) => topic.kind === "phrase"));
    this.coverage.hidden = !scene.covered;
    if (!scene.covered) return;

    const [covered, onlyFirst] = [scene.covered[size], size > 1 ? scene.onlyFirst[size] : 0];
    this.covers.textContent = `Covers ${figure(covered)} of ${counted(scene.paperCount)}`;
    this.beyond.textContent = size > 1 ? `, ${figure(covered - onlyFirst)} under a topic other than the first.` : ".";
    const offer = (link, count, text) =>
      Object.assign(link, { hidden: !count, textContent: `${figure(count)} ${text}` });
    offer(this.uncovered, scene.paperCount - covered, "not covered");
    offer(this.onlyFirst, onlyFirst, "only under the first");
  }
}
