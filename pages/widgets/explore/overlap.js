// The table comes as escaped HTML. A click reports the titles of its row and its column.
export default ({ data, parentElement, setStateValue }) => {
  const place = parentElement.querySelector(".overlap");
  const focused = place.querySelector(":focus")?.dataset;
  place.innerHTML = data.html;
  if (focused) place.querySelector(`[data-row="${focused.row}"][data-column="${focused.column}"]`)?.focus();
  place.onclick = ({ target }) => {
    const { row, column } = target.dataset;
    if (row) setStateValue("pair", [data.titles[0][row], data.titles[1][column]]);
  };
};
