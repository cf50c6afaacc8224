// What every page shows when an htmx request fails, and what Back does after a form.

const POLL_TIMEOUT = 8000;
const RETRY_AFTER = 2000;
const NO_ANSWER = [0, 502, 503, 504]; // The last three are a proxy's, or a restarting server's.

const failure = document.getElementById("request-failed");
const cutOff = document.getElementById("cut-off");
const retries = new WeakMap();

// A poll, or a form that handles its own failures, opts out with data-quiet.
const isQuiet = (element) => element.matches("[data-quiet]");
const isPoll = ({ elt, verb }) => isQuiet(elt) && verb === "get";
const isSuccess = ({ status }) => status >= 200 && status < 400;
// The page itself is no longer theirs to see.
const isWithdrawn = ({ status, responseURL }) =>
  [403, 404].includes(status) && new URL(responseURL).pathname === location.pathname;

// The server answers a refusal with its reason alone, as one alert.
function reasonIn(html) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  return answer.querySelector("body > [role=alert]:only-child")?.textContent;
}

function showFailure({ status, responseText }) {
  const { offline, refused, broken } = failure.dataset;
  const reason = status ? reasonIn(responseText) : offline;
  failure.querySelector("span").textContent = reason ?? (status < 500 ? refused : broken);
  failure.hidden = false;
}

// A changed field looks kept, and the old result looks like its result. Mark both until it is so.
function markUnsent({ elt, target, triggeringEvent }, xhr) {
  const hasFailed = !isSuccess(xhr);
  const willRetry = NO_ANSWER.includes(xhr.status);
  elt.classList.toggle("unsent", hasFailed);
  elt.classList.toggle("retrying", willRetry);
  target.classList.toggle("out-of-date", hasFailed && !target.querySelector("input, select"));
  elt.querySelector(":scope > .unsent-notice")?.remove();
  if (hasFailed) elt.append(document.getElementById(willRetry ? "retrying" : "unsent").content.cloneNode(true));
  clearTimeout(retries.get(elt));
  if (willRetry) retries.set(elt, setTimeout(htmx.trigger, RETRY_AFTER, elt, triggeringEvent.type));
}

function finished(request, xhr) {
  const { elt, triggeringEvent } = request;
  if (isPoll(request)) cutOff.hidden = isSuccess(xhr);
  if (isPoll(request) && isWithdrawn(xhr)) location.reload();
  if (isQuiet(elt)) return;
  const wasRetrying = elt.matches(".retrying");
  if (isSuccess(xhr)) failure.hidden ||= wasRetrying;
  else if (!wasRetrying || !NO_ANSWER.includes(xhr.status)) showFailure(xhr);
  if (elt.matches(".unsent") || ["change", "input"].includes(triggeringEvent?.type)) markUnsent(request, xhr);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (isPoll(detail)) detail.timeout = POLL_TIMEOUT;
});

// Listens on the request itself, since its element may have left the page by the end.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig, xhr } }) => {
  if (!isQuiet(elt) && !elt.matches(".retrying")) failure.hidden = true;
  for (const type of ["load", "error", "timeout"]) xhr.addEventListener(type, () => finished(requestConfig, xhr));
});

failure.querySelector("button").addEventListener("click", () => (failure.hidden = true));

// Back to a page that answered a form would show the browser's "resubmit?" error. Once its place in
// the history has been replaced, Back simply asks for the page again.
function forgetTheForm() {
  if (document.referrer === location.href.split("#")[0]) history.replaceState(history.state, "");
}
document.addEventListener("submit", forgetTheForm);
document.addEventListener("click", ({ target }) => target.closest("a[href]") && forgetTheForm());
