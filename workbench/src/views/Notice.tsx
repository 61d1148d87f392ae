import { notice } from "../state/notices";

export function Notice() {
  const { text, bad } = notice.value ?? {};
  return (
    <div id="notice" role="status" class={bad ? "error" : ""}>
      {text && <p><span>{text}</span> <button aria-label="Dismiss" onClick={() => (notice.value = undefined)}>×</button></p>}
    </div>
  );
}
