// What the scripts share, and the page's own switches. The scripts are joined into one module.

const root = document.documentElement;

async function unpack(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
}

const benchmarks = JSON.parse(await unpack(document.querySelector("#index")));

document.querySelector("#theme").addEventListener("click", () => {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
});

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const open = (state) => closed.forEach((details) => (details.open = state));
  open(true);
  addEventListener("afterprint", () => open(false), { once: true });
});
