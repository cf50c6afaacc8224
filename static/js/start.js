// Seating a club's players: a tap puts a name in the first empty seat, and another takes it out.

const regulars = document.getElementById("regulars");
const boxes = [...document.querySelectorAll("#start .names input")];
const boxOf = (name) => boxes.find((box) => box.value.trim().toLowerCase() === name.toLowerCase());

function showWhoSits() {
  for (const chip of regulars.querySelectorAll("button")) {
    chip.setAttribute("aria-pressed", Boolean(boxOf(chip.value)));
  }
}

function seat({ target }) {
  const chip = target.closest("button");
  const box = chip && (boxOf(chip.value) ?? boxOf(""));
  if (!box) return;
  box.value = box.value.trim() ? "" : chip.value;
  box.closest("details")?.setAttribute("open", "");
  showWhoSits();
}

if (regulars) {
  regulars.hidden = false;
  regulars.addEventListener("click", seat);
  document.addEventListener("input", showWhoSits);
  showWhoSits();
}
