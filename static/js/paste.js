// A form's text may be 1 MB at most, so a long paste is sent as the file that it could have been.

const LONG = 200_000;
const form = document.getElementById("upload");

form.addEventListener("formdata", ({ formData }) => {
  const cells = formData.get("cells");
  if (cells.length < LONG) return;
  formData.set("cells", "");
  formData.append("file", new File([cells], form.dataset.pasted));
});
