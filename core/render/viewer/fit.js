// How a frame of the layout sits in the pane that the browser has for it.

const MARGIN = 10;
const SCROLLBAR = 16;
const SMALLEST_SCALE = 0.85; // 11 px text; a map that needs more room scrolls
const GUTTER_GIVE = 8;

/** Spare room goes first to larger text, and then between the cards. */
function fitted(frame, pane) {
  let [roomX, roomY] = [Math.floor(pane.width) - 2 * MARGIN, Math.floor(pane.height) - 2 * MARGIN];
  const largest = clamp(pane.width / 720, 1.1, 1.33);
  const scale = clamp(Math.min(roomX / frame.width, roomY / frame.height), SMALLEST_SCALE, largest);
  const gutters = frame.lefts.length - 1;
  if (frame.width * scale - GUTTER_GIVE * gutters > roomX + 0.5) roomY -= SCROLLBAR;
  if (frame.height * scale > roomY + 0.5) roomX -= SCROLLBAR;

  const widening = clamp((roomX - frame.width * scale) / (gutters || 1), -GUTTER_GIVE, 80 * scale);
  const width = frame.width * scale + widening * gutters;
  const stretch = clamp(roomY / frame.height, scale, 1.25 * scale);
  const left = MARGIN + Math.max(0, (roomX - width) / 2);
  const top = MARGIN + Math.max(0, (roomY - frame.height * stretch) / 2);
  return {
    scale,
    area: [Math.round(2 * left + width), Math.round(2 * top + frame.height * stretch)],
    left: (column) => left + frame.lefts[column] * scale + widening * column,
    width: (column) => frame.widths[column] * scale,
    y: (y) => top + y * stretch,
  };
}
