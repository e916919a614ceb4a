// Above the map, the slider and the switch between views; below it, the coverage and the legend.

const KEY_HELP = {
  share: "The bar is a topic's share of all papers. Its lighter part comes from the topics under it.",
  subtopic: "The topic on the right is under the one on the left.",
  related: "Linked with the topic on the left, but not always a subtopic of it.",
  phrase: "A recurring phrase of these papers.",
  own: "Made by the user, or read from a codebook.",
};

class Toolbar {
  constructor({ resize, settle, switchTo, enlarge }) {
    const input = () => resize(this.slider.valueAsNumber);
    this.slider = element("input", { type: "range", min: 1, "aria-label": "Number of topics", input, change: settle });
    this.size = element("b");
    this.views = ["Map", "Outline"].map((name) => button(name, () => switchTo(name.toLowerCase())));
    const name = "Full screen";
    this.element = element(
      "div",
      { class: "toolbar" },
      element("label", {}, this.size, this.slider),
      element("div", { class: "switch", role: "group", "aria-label": "View" }, this.views),
      document.fullscreenEnabled && button("", enlarge, { class: "enlarge", title: name, "aria-label": name }),
    );
  }

  show(size, largest, mode) {
    Object.assign(this.slider, { max: Math.max(largest, 1), value: size, disabled: largest < 2 });
    this.slider.style.setProperty("--filled", (size - 1) / Math.max(largest - 1, 1));
    this.size.textContent = counted(size, "topic");
    for (const choice of this.views) choice.ariaPressed = String(choice.textContent.toLowerCase() === mode);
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
    this.legend = element("p", { class: "legend" });
    this.element = element("div", { class: "footer" }, this.coverage, this.legend);
  }

  show(scene, size, mode) {
    const keys = Object.entries(scene.frames[size - 1]?.legend ?? {});
    fill(
      this.legend,
      keys
        .filter(([key]) => mode === "map" || key === "share")
        .map(([key, text]) => element("span", { class: `key ${key}-key`, title: KEY_HELP[key] }, text)),
    );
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
