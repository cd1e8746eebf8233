export function Problem({ id, text }: { id?: string; text?: string }) {
  if (!text) return null;
  return (
    <p id={id} class="notice bad" role="alert">
      {text}
    </p>
  );
}
