// Safari ends the composition before it sends the key that ended it, and marks that key only with this code.
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** A form's key handler that keeps the Enter which ends an IME composition from submitting it. */
export function ignoreComposingEnter(event: KeyboardEvent) {
  if (event.key === "Enter" && isComposing(event)) event.preventDefault();
}
