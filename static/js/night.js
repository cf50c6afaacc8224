// Helps to tick a long roster: a count, a search, and everyone at once.

const form = document.querySelector("#attendance");
const boxes = [...form.querySelectorAll("[name=present]")];
const [find, ticked, tickAll] = ["find", "ticked", "tick-all"].map((id) => document.getElementById(id));

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const count = () => (ticked.value = boxes.filter((box) => box.checked).length);

if (ticked) {
  ticked.closest("[hidden]").hidden = false;
  count();
  form.addEventListener("change", count);
  tickAll.addEventListener("click", () => {
    for (const box of boxes) box.checked ||= !box.closest("[hidden]");
    count();
  });
}

if (find) {
  find.closest("[hidden]").hidden = false;
  find.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  find.addEventListener("input", () => {
    const wanted = folded(find.value.trim());
    for (const { labels: [label] } of boxes) label.hidden = !folded(label.textContent).includes(wanted);
  });
}
