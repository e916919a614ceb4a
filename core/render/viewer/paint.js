// How a card and a line look on the canvas. Sizes are the layout's, multiplied by `scale`.

const channels = (colour) =>
  colour.startsWith("#")
    ? [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))
    : colour
        .match(/[\d.]+/g)
        .slice(0, 3)
        .map(Number);
const blend = (from, to, share) => from.map((value, index) => value + (to[index] - value) * share);
const rgb = (colour) => `rgb(${colour.map(Math.round).join()})`;

/** The shades of each hue on the page's own background. */
function palette(hues, background, text) {
  const [paper, ink] = [channels(background), channels(text)];
  const isDark = paper[1] < ink[1];
  return hues.map((hex) => {
    const hue = blend(channels(hex), [255, 255, 255], isDark ? 0.3 : 0);
    const shade = (share) => rgb(blend(paper, hue, share));
    return {
      solid: hex,
      strong: shade(1),
      line: shade(0.6),
      border: shade(0.36),
      fill: shade(isDark ? 0.15 : 0.08),
      inherited: shade(isDark ? 0.5 : 0.36),
      dots: shade(0.8),
      chosen: shade(isDark ? 0.3 : 0.2),
      count: rgb(blend(hue, ink, 0.35)),
      text,
      background,
    };
  });
}

function paintCard(context, card, { style, font, paperCount }) {
  const { x, y, width, height, scale, topic, lines, colours, isMain } = card;
  const isPhrase = topic.kind === "phrase";
  const outline = (margin) => {
    context.beginPath();
    context.roundRect(x - margin, y - height / 2 - margin, width + 2 * margin, height + 2 * margin, 5 * scale + margin);
  };
  context.globalAlpha = card.opacity;
  outline(0);
  context.fillStyle = isMain
    ? colours.solid
    : card.isSelected
      ? colours.chosen
      : isPhrase
        ? colours.background
        : colours.fill;
  context.fill();

  const bar = (count, colour) => {
    context.fillStyle = colour;
    const length = count && Math.max(1.5, ((width - 8 * scale) * count) / paperCount);
    context.fillRect(x + 4 * scale, y + height / 2 - 2.5 * scale, length, 2 * scale);
  };
  bar(topic.total, isMain ? "#ffffff66" : colours.inherited);
  bar(topic.own, isMain ? "#ffffffe0" : colours.strong);

  if (isMain && (isPhrase || card.isSelected)) outline(2.5); // a border would not show on its solid fill
  context.setLineDash(isPhrase ? [4, 3] : []);
  context.strokeStyle =
    card.isSelected || card.isLit ? colours.strong : isPhrase || isMain ? colours.line : colours.border;
  context.lineWidth = card.isSelected ? 2 : 1;
  context.stroke();
  context.setLineDash([]);

  const padding = style.padding * scale;
  const baseline = y + 3.4 * scale;
  const count = figure(topic.total);
  context.textBaseline = "alphabetic";
  context.font = `${style.countSize * scale}px ${font}`;
  context.fillStyle = isMain ? "#fff" : colours.count;
  context.textAlign = "right";
  context.fillText(count, x + width - padding, baseline);
  // A font that stands in for the measured one is squeezed, and so never leaves its card.
  const room = width - 2.5 * padding - context.measureText(count).width;
  context.font = `${style.fontSize * scale}px ${font}`;
  context.fillStyle = isMain ? "#fff" : colours.text;
  context.textAlign = "left";
  lines.forEach((line, index) => {
    const offset = (index - (lines.length - 1) / 2) * style.lineHeight * scale;
    context.fillText(line, x + padding, baseline + offset, room);
  });
  context.globalAlpha = 1;
}

function paintLine(context, { x1, y1, x2, y2, runTo, isExtension, colours, opacity, isLit }) {
  const middle = (x1 + x2) / 2;
  context.beginPath();
  context.moveTo(x1, y1);
  context.bezierCurveTo(middle, y1, middle, y2, x2, y2);
  context.lineTo(runTo, y2);
  context.globalAlpha = opacity;
  context.setLineDash(isExtension ? [2, 3] : []);
  context.strokeStyle = isLit ? colours.strong : isExtension ? colours.dots : colours.line;
  context.lineWidth = isLit ? 1.8 : 1.2;
  context.stroke();
  context.setLineDash([]);
  context.globalAlpha = 1;
}
