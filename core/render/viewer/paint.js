// Draws the shapes of card_shapes.py on the canvas. Their sizes are the layout's, multiplied by the card's scale.

function paintCard(context, card, font) {
  const { shapes, colours, scale } = card;
  const width = card.width / scale;
  const [height, boxes, texts] = shapes;
  context.save();
  context.globalAlpha = card.opacity;
  context.translate(card.x, card.y - (height * scale) / 2);
  context.scale(scale, scale);

  const paintBox = ([inset, share, top, boxHeight, radius, fill, stroke, isDashed], lineWidth = 1) => {
    context.beginPath();
    context.roundRect(inset, top, (width - 2 * inset) * share, boxHeight, radius);
    context.setLineDash(isDashed ? [4, 3] : []);
    Object.assign(context, { fillStyle: colours[fill], strokeStyle: colours[stroke], lineWidth: lineWidth / scale });
    if (fill) context.fill();
    if (stroke) context.stroke();
  };
  for (const box of boxes) paintBox(box);
  if (card.isSelected) paintBox([-1.5, 1, -1.5, height + 3, 5.5, "", "strong"], 2);
  else if (card.isLit) paintBox([0, 1, 0, height, 4, "", "strong"]);

  // Letters that are fitted to whole pixels stand unevenly once the card is scaled.
  Object.assign(context, { textBaseline: "alphabetic", textAlign: "left", textRendering: "geometricPrecision" });
  for (const [text, x, baseline, size, textWidth, colour] of texts) {
    Object.assign(context, { font: `${size}px ${font}`, fillStyle: colours[colour] });
    // A font that stands in for the measured one is squeezed, and so never leaves its card.
    context.fillText(text, x < 0 ? width + x : x, baseline, textWidth + 2);
  }
  context.restore();
}
