// A replay's folds work without this. It opens them all at once, and those that hide a marked line.

for (const story of document.querySelectorAll(".stories article")) {
  const folds = [...story.querySelectorAll("details")];
  for (const link of story.querySelectorAll("a")) {
    const line = document.getElementById(link.hash.slice(1));
    link.onclick = () => {
      for (const fold of folds) fold.open ||= fold.contains(line);
    };
  }
  if (folds.length === 0) continue;

  const button = Object.assign(document.createElement("button"), { className: "unfold" });
  const label = () => (button.textContent = folds.every((fold) => fold.open) ? "Fold all" : "Unfold all");
  button.onclick = () => {
    const open = !folds.every((fold) => fold.open);
    for (const fold of folds) fold.open = open;
  };
  story.addEventListener("toggle", label, true);
  label();
  story.querySelector(".told")?.before(button);
}
