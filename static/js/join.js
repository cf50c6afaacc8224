// A game's link ends in #KEY. Browsers never send that part, so this trades it for a cookie.

function join() {
  const key = location.hash.match(/^#([0-9a-f]{32})/)?.[1];
  if (!key) return;
  const form = document.getElementById("join");
  history.replaceState(null, "", location.pathname);
  document.querySelector("main").hidden = true;
  form.elements.key.value = key;
  form.submit();
}

addEventListener("hashchange", join);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
join();
