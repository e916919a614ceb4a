// The map: fits a frame of the layout to the pane, and glides the topics there. vis-network draws them.

const GLIDE_MS = 260;

/** Move an item's numbers to `to`, from where it stands if it is already shown. */
function aim(item, to, entrance = {}) {
  const start = item.to ? item : { ...to, ...entrance };
  Object.assign(item, { from: Object.fromEntries(Object.keys(to).map((name) => [name, start[name]])), to });
}

/** Make a vis DataSet hold just these items, and touch none that is unchanged: each change costs a redraw. */
function keepOnly(dataSet, items) {
  const wanted = new Set(items.map((item) => item.id));
  const gone = dataSet.getIds().filter((id) => !wanted.has(id));
  const changed = items.filter((item) => !sameJson(item, dataSet.get(item.id)));
  if (gone.length) dataSet.remove(gone);
  if (changed.length) dataSet.update(changed);
}

class Stage {
  constructor(select) {
    this.canvas = element("div", { class: "canvas", inert: "" });
    // Targets lie over the canvas, so that the browser gives tooltips, the cursor and touch scrolling.
    this.targets = element("div", { class: "targets", "aria-hidden": "true" });
    this.extent = element("div", { class: "extent" }, this.canvas, this.targets);
    const label = "Map of the topics. The outline shows the same as a list.";
    this.element = element("div", { class: "stage", role: "img", "aria-label": label }, this.extent);
    Object.assign(this, { select, cards: [], hovered: null });
    this.resizes = new ResizeObserver(() => this.frame && this.place(Boolean(this.painting)));
    this.resizes.observe(this.element, { box: "border-box" });
  }

  /** Take a new map. Topics that it shares with the old one glide from where they stand. */
  load(scene) {
    const old = new Map(this.cards.map((card) => [card.topic.title, card]));
    const byId = (items) => new Map(items.map((item) => [item.id, item]));
    const { nodes, edges, options } = scene.network;
    Object.assign(this, { scene, frame: null, hovered: null, area: null, theme: null, joints: new Map() });
    Object.assign(this, { allNodes: byId(nodes), allEdges: byId(edges) });
    Object.assign(this, { nodes: new vis.DataSet(), edges: new vis.DataSet() });
    this.cards = scene.topics.map((topic, position) => ({
      ...old.get(topic.title),
      topic,
      target: element("div", {
        title: `${topic.name}\n${topic.counts}`,
        "data-topic": topic.title,
        click: () => this.select(topic.title),
        pointerenter: () => this.hover(position),
        pointerleave: () => this.hover(null),
      }),
    }));
    fill(
      this.targets,
      this.cards.map((card) => card.target),
    );
    const ctxRenderer = ({ ctx, id }) => ({
      drawNode: () => this.cards[id]?.to && paintCard(ctx, this.cards[id], this.font),
      nodeDimensions: { width: 1, height: 1 },
    });
    this.network?.destroy();
    const data = { nodes: this.nodes, edges: this.edges };
    this.network = new vis.Network(this.canvas, data, { ...options, nodes: { ctxRenderer } });
  }

  show(size, selected) {
    const frame = this.scene.frames[size - 1];
    const themeChanged = this.readTheme();
    const changed = frame !== this.frame || themeChanged;
    if (!frame || (!changed && selected === this.selected)) return;
    Object.assign(this, { frame, selected });
    this.cards.forEach((card) => (card.isSelected = card.topic.title === selected));
    if (changed) this.place(this.cards.some((card) => card.to));
    else this.paint();
    this.reveal(this.cards.find((card) => card.isSelected)?.to);
  }

  readTheme() {
    const { color, fontFamily } = getComputedStyle(this.element);
    if (this.theme === color) return false;
    const hasLightText = Number(color.match(/[\d.]+/g)[1]) > 127;
    Object.assign(this, { theme: color, font: fontFamily });
    this.palettes = this.scene.palettes[hasLightText ? "dark" : "light"];
    document.fonts.load(`13px ${fontFamily}`).then(() => this.paint());
    return true;
  }

  place(glide) {
    if (!this.element.offsetWidth) return;
    const fit = fitted(this.frame, this.element.getBoundingClientRect());
    this.resize(fit.area);
    this.cards.forEach((card, position) => {
      card.target.hidden = position >= this.frame.cards.length;
      if (card.target.hidden) return (card.to = null);
      const [column, y, shape, hue] = this.frame.cards[position];
      Object.assign(card, { shapes: this.allNodes.get(position).cards[shape], colours: this.palettes[hue] });
      const { scale } = fit;
      const to = { x: fit.left(column), y: fit.y(y), width: fit.width(column), height: card.shapes[0] * scale };
      aim(card, { ...to, scale, opacity: 1 }, { opacity: 0.2 });
      card.target.style.cssText = `left:${to.x}px;top:${to.y - to.height / 2}px;width:${to.width}px;height:${to.height}px`;
    });
    const joints = Object.entries(this.frame.joints).map(([id, [column, isRight, y]]) => {
      const joint = this.joints.get(id) ?? {};
      const parent = this.cards[id.match(/^(\d+) out$/)?.[1]];
      const entrance = parent && { x: parent.from.x + parent.from.width, y: parent.from.y };
      aim(joint, { x: fit.left(column) + (isRight ? fit.width(column) : 0), y: fit.y(y) }, entrance);
      return [id, joint];
    });
    this.joints = new Map(joints);
    const isCalm = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    // The glide starts one screen frame in, so that the very first paint already answers the slider.
    this.glideStart = performance.now() - (isCalm ? GLIDE_MS : 16);
    this.draw();
  }

  resize([width, height]) {
    if (sameJson(this.area, [width, height, devicePixelRatio])) return;
    this.area = [width, height, devicePixelRatio];
    this.extent.style.cssText = `width:${width}px;height:${height}px`;
    this.network.setSize(`${width}px`, `${height}px`);
    this.network.moveTo({ position: { x: width / 2, y: height / 2 }, scale: 1 });
  }

  /** Scroll the pane, and not the page, to a card. */
  reveal(box) {
    if (!box) return;
    const pane = this.element;
    pane.scrollLeft = clamp(pane.scrollLeft, box.x + box.width + MARGIN - pane.clientWidth, box.x - MARGIN);
    pane.scrollTop = clamp(pane.scrollTop, box.y + box.height - pane.clientHeight, box.y - box.height);
  }

  hover(position) {
    this.hovered = position;
    this.paint();
  }

  /** Draw before the next screen frame, unless the slider has just done so. */
  paint() {
    this.painting ??= requestAnimationFrame((now) => {
      this.painting = null;
      if (this.drawnAt >= now && now < this.glideStart + GLIDE_MS) this.paint();
      else this.draw();
    });
  }

  /** Draw this moment of the glide, and go on until it ends. */
  draw() {
    if (!this.frame || !this.area) return;
    this.drawnAt = performance.now();
    const elapsed = Math.min(1, (this.drawnAt - this.glideStart) / GLIDE_MS);
    const share = 1 - (1 - elapsed) ** 3;
    const isLit = ([, parent, children]) => parent === this.hovered || children.includes(this.hovered);
    const near = ([, parent, children]) => (parent === this.hovered ? children : [parent]);
    const lit = new Set([this.hovered, ...this.frame.lines.filter(isLit).flatMap(near)]);
    this.cards.forEach((card, position) => (card.isLit = lit.has(position)));

    const nodes = [...this.cards.entries(), ...this.joints].filter(([, item]) => item.to);
    for (const [, item] of nodes)
      for (const name in item.to) item[name] = item.from[name] + (item.to[name] - item.from[name]) * share;
    keepOnly(
      this.nodes,
      nodes.map(([id, { x, y }]) => ({ id, shape: this.allNodes.get(id).shape, x, y })),
    );
    keepOnly(
      this.edges,
      this.frame.lines.map((line) => {
        const { colours } = this.cards[line[2][0]];
        const color = isLit(line) ? colours.strong : lit.size > 1 ? colours.pale : colours.line;
        return { ...this.allEdges.get(line[0]), color, width: isLit(line) ? 1.8 : 1.2 };
      }),
    );
    this.network.redraw();
    if (elapsed < 1) this.paint();
  }

  destroy() {
    cancelAnimationFrame(this.painting);
    this.resizes.disconnect();
    this.network?.destroy();
    this.frame = null;
  }
}
