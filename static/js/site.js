// What every page shares: a notice when an htmx request fails, and the print and copy buttons.

const failure = document.getElementById("request-failed");

// A poll, or a form that handles its own failures, opts out with data-quiet.
const isQuiet = (event) => event.detail.elt?.matches?.("[data-quiet]");

// The server answers a refusal with its reason alone, as one alert.
function reasonIn(html) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  return answer.querySelector("body > [role=alert]:only-child")?.textContent;
}

function showFailure(event) {
  if (isQuiet(event)) return;
  const { offline, refused, broken } = failure.dataset;
  const status = event.detail.xhr?.status;
  const reason = status ? reasonIn(event.detail.xhr.responseText) : offline;
  failure.querySelector("span").textContent = reason ?? (status < 500 ? refused : broken);
  failure.hidden = false;
}

for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, showFailure);
}
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isQuiet(event)) failure.hidden = true;
});

// Plain HTTP has no clipboard API, so this copies a selection.
function copy(button) {
  const source = document.querySelector(button.dataset.copy);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  if (!document.execCommand("copy")) return;
  button.dataset.label ??= button.textContent;
  button.textContent = document.body.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (failure.contains(button)) failure.hidden = true;
  if ("print" in button.dataset) print();
  if ("copy" in button.dataset) copy(button);
});
