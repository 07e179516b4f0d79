// One benchmark at a time, in a dialog. The address says which, so a link opens it and Back closes it.

const dialog = document.querySelector("#detail");
const packs = document.querySelectorAll("script.details");
const byAddress = new Map(benchmarks.map((row) => [`#b:${row.id}`, row]));

// Mail and chat programs differ in what they leave escaped.
function addressed(hash) {
  try {
    return byAddress.get(decodeURIComponent(hash));
  } catch {
    return undefined;
  }
}

const linked = (link) => addressed(link?.hash ?? link?.href.baseVal);

async function followAddress() {
  const { hash } = location;
  const row = addressed(hash);
  if (!row) return dialog.close();
  const template = document.createElement("template");
  template.innerHTML = await unpack(packs[row.pack]); // escaped when the report was written
  if (location.hash !== hash) return;
  const article = [...template.content.children].find((each) => each.dataset.anchor === row.anchor);
  dialog.lastElementChild.replaceChildren(article);
  if (!dialog.open) dialog.showModal();
  dialog.lastElementChild.focus();
  dialog.scrollTo(0, 0);
}

function zoom(frame) {
  const { style } = frame.parentElement;
  style.setProperty("--from", frame.style.getPropertyValue("--a"));
  style.setProperty("--to", frame.style.getPropertyValue("--b"));
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a");
  const row = linked(link);
  if (row) {
    event.preventDefault(); // the page behind stays where it is
    history.pushState(null, "", `#${row.anchor}`);
    followAddress();
  } else if (link) {
    dialog.close();
    endSearch();
  } else if (event.target.matches(".flame button")) {
    zoom(event.target);
  } else if (event.target === dialog || event.target.id === "close") {
    dialog.close();
  }
});

dialog.addEventListener("close", () => {
  if (!dialog.open && addressed(location.hash)) history.pushState(null, "", location.href.split("#")[0]);
});

// A chart's dots get their names.
for (const link of document.querySelectorAll("svg a")) {
  const title = document.createElementNS(link.namespaceURI, "title");
  title.textContent = linked(link).id;
  link.append(title);
  link.tabIndex = -1;
}

addEventListener("hashchange", followAddress);
await followAddress();
root.classList.add("ready");
