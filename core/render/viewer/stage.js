// The map: fits a frame of the layout to the pane, and glides the topics there.

const GLIDE_MS = 260;
const GLIDING = ["x", "y", "width", "height", "scale", "opacity"];

class Stage {
  constructor(select) {
    this.canvas = element("div", { class: "canvas" });
    // Targets lie over the canvas, so that the browser gives tooltips, the cursor and touch scrolling.
    this.targets = element("div", { class: "targets", "aria-hidden": "true" });
    this.extent = element("div", { class: "extent" }, this.canvas, this.targets);
    const label = "Map of the topics. The outline shows the same as a list.";
    this.element = element("div", { class: "stage", role: "img", "aria-label": label }, this.extent);
    this.select = select;
    this.cards = [];
    this.hovered = null;
    this.resizes = new ResizeObserver(() => this.frame && this.place(Boolean(this.painting)));
    this.resizes.observe(this.element, { box: "border-box" });
  }

  /** Take a new map. Topics that it shares with the old one glide from where they stand. */
  load(scene) {
    const old = new Map(this.cards.map((card) => [card.topic.title, card]));
    const { nodes, edges, options } = scene.network;
    Object.assign(this, { scene, frame: null, hovered: null, area: null, theme: null });
    this.cards = scene.topics.map((topic, position) => ({
      opacity: 0,
      ...old.get(topic.title),
      topic,
      isMain: position === scene.main,
      target: element("div", {
        title: `${topic.name}\n${countsInWords(topic)}`,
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
      drawNode: () => this.cards[id].opacity > 0 && paintCard(ctx, this.cards[id], { ...scene, font: this.font }),
      nodeDimensions: { width: 1, height: 1 },
    });
    this.network?.destroy();
    this.network = new vis.Network(this.canvas, { nodes, edges }, { ...options, nodes: { ctxRenderer } });
    this.network.on("beforeDrawing", (context) => this.paintLines(context));
    this.canvas.firstChild.removeAttribute("tabindex");
  }

  show(size, selected) {
    const frame = this.scene.frames[size - 1];
    const themeChanged = this.readTheme();
    const changed = frame !== this.frame || themeChanged;
    if (!frame || (!changed && selected === this.selected)) return;
    const isNewSelection = selected !== this.selected;
    Object.assign(this, { frame, selected });
    this.cards.forEach((card) => (card.isSelected = card.topic.title === selected));
    if (changed) this.place(this.cards.some((card) => card.opacity > 0));
    else this.paint();
    if (isNewSelection) this.reveal(this.cards.find((card) => card.isSelected)?.to);
  }

  readTheme() {
    const { backgroundColor, color, fontFamily } = getComputedStyle(this.element);
    if (this.theme === backgroundColor + color) return false;
    this.theme = backgroundColor + color;
    this.palette = palette(this.scene.style.hues, backgroundColor, color);
    this.font = fontFamily;
    document.fonts.load(`13px ${fontFamily}`).then(() => this.paint());
    return true;
  }

  place(glide) {
    if (!this.element.offsetWidth) return;
    const fit = (this.fitted = fitted(this.frame, this.element.getBoundingClientRect()));
    this.resize(fit.area);
    this.cards.forEach((card, position) => {
      card.target.hidden = position >= this.frame.cards.length;
      if (card.target.hidden) return Object.assign(card, { opacity: 0, to: null });
      const [column, y, shape, hue] = this.frame.cards[position];
      const { lines, height } = this.scene.network.nodes[position].shapes[shape];
      const { scale } = fit;
      const to = {
        x: fit.left(column),
        y: fit.y(y),
        width: fit.width(column),
        height: height * scale,
        scale,
        opacity: 1,
      };
      const from =
        card.opacity > 0 ? Object.fromEntries(GLIDING.map((name) => [name, card[name]])) : { ...to, opacity: 0.2 };
      Object.assign(card, { from, to, column, lines, colours: this.palette[hue] });
      card.target.style.cssText = `left:${to.x}px;top:${to.y - to.height / 2}px;width:${to.width}px;height:${to.height}px`;
    });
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
    const lit = this.litTopics();
    this.cards.forEach((card, position) => {
      if (!card.to) return;
      for (const name of GLIDING) card[name] = card.from[name] + (card.to[name] - card.from[name]) * share;
      card.isLit = lit.has(position);
      // moveNode would redraw the whole network once for each node.
      Object.assign(this.network.body.nodes[position], { x: card.x, y: card.y });
    });
    this.network.body.emitter.emit("_redraw");
    if (elapsed < 1) this.paint();
  }

  /** The topic under the pointer with its parents and children. */
  litTopics() {
    const touching = this.frame.lines
      .map(([, , , , , parent, children]) => [parent, ...children])
      .filter((topics) => topics.includes(this.hovered));
    const near = touching.flatMap((topics) => (topics[0] === this.hovered ? topics : [topics[0], this.hovered]));
    return new Set([this.hovered, ...near]);
  }

  paintLines(context) {
    if (!this.frame || !this.area) return;
    const fit = this.fitted;
    const isHovering = this.litTopics().size > 1;
    for (const [column, startY, endY, isLane, isExtension, parent, children] of this.frame.lines) {
      const [from, to] = [this.cards[parent], this.cards[children[0]]];
      const isLit = parent === this.hovered || children.includes(this.hovered);
      const leavesCard = from.column === column;
      const x2 = isLane ? fit.left(column + 1) : to.x;
      paintLine(context, {
        x1: leavesCard ? from.x + from.width : fit.left(column) + fit.width(column),
        y1: leavesCard ? from.y : fit.y(startY),
        x2,
        y2: isLane ? fit.y(endY) : to.y,
        runTo: isLane ? x2 + fit.width(column + 1) : x2,
        opacity: Math.min(from.opacity, to.opacity) * (isHovering && !isLit ? 0.4 : 1),
        colours: from.colours,
        isExtension,
        isLit,
      });
    }
  }

  destroy() {
    cancelAnimationFrame(this.painting);
    this.resizes.disconnect();
    this.network?.destroy();
    this.frame = null;
  }
}
