// Tables that are wider than their place.
/* exported fitTables */

/**
 * Sets each row of such a table as a block, with the columns' names above its figures.
 * @param {boolean} all On paper nothing scrolls. On a screen, long tables that a reader opens may.
 */
function fitTables(all) {
  const tables = [...document.querySelectorAll("table")];
  for (const table of tables) table.classList.remove("stacked");
  const tooWide = tables.filter((table) => {
    const box = /** @type {HTMLElement} */ (table.parentElement);
    const folded = table.closest("details");
    return (!folded || (all && folded.open)) && box.scrollWidth > box.clientWidth;
  });
  for (const table of tooWide) {
    const names = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent ?? "");
    for (const cell of table.querySelectorAll("td")) cell.dataset.label = names[cell.cellIndex] ?? "";
    table.classList.add("stacked");
  }
}
