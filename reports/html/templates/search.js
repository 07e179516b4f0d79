// The table of every benchmark. Only the rows that are shown exist, however large the suite.

const STEP = 25;
const search = document.querySelector("#search");
const headings = [...document.querySelectorAll("#all th")];
const more = document.querySelector("#more");
const view = { column: null, descending: false, shown: STEP };

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function tableRow(row) {
  const link = Object.assign(element("a", "name", row.label), { href: `#${row.anchor}` });
  const status = row.status === "ok" ? "" : element("span", `tag ${row.status}`, row.status);
  const name = element("td", "", link, " ", status, element("small", "", row.className));
  return element("tr", "", name, ...row.cells.map(([value, text]) => element("td", value && text !== "0" ? "n" : "n faint", text)));
}

// What was not measured comes last in either direction.
function order(one, other) {
  const sign = view.descending ? -1 : 1;
  if (view.column === 0) return sign * one.id.localeCompare(other.id, "en", { numeric: true });
  const [a, b] = [one, other].map((row) => row.cells[view.column - 1][0]);
  return (a === null) - (b === null) || sign * (a - b);
}

function drawTable() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = benchmarks.filter((row) => {
    const text = `${row.id} ${row.status === "ok" ? "" : row.status} ${row.causes}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  if (view.column !== null) rows.sort(order);
  const shown = rows.slice(0, view.shown);
  document.querySelector("#all tbody").replaceChildren(...shown.map(tableRow));
  document.querySelector("#found").textContent = rows.length
    ? `Showing ${shown.length} of ${rows.length}${words.length ? " that match" : ""}.${rows.length > 1 ? " Choose a heading to sort by it." : ""}`
    : "No name, parameter, status or cause of allocation matches.";
  more.hidden = shown.length === rows.length;
  root.classList.toggle("searching", words.length > 0);
}

search.addEventListener("input", () => {
  view.shown = STEP;
  drawTable();
  scrollTo(0, 0);
});

more.addEventListener("click", () => {
  view.shown *= 4;
  drawTable();
});

headings.forEach((heading, column) =>
  heading.firstChild.addEventListener("click", () => {
    view.descending = view.column === column ? !view.descending : column > 0;
    view.column = column;
    headings.forEach((each) => (each.ariaSort = null));
    heading.ariaSort = view.descending ? "descending" : "ascending";
    drawTable();
  }),
);

function endSearch() {
  if (!search.value) return;
  search.value = "";
  drawTable();
}

drawTable();
