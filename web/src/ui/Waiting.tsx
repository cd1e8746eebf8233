/** Stands in for what the server has yet to send. */
export function Waiting() {
  return (
    <p class="muted" role="status">
      Waiting for the server… If this lasts, <a href="check">check this device</a>.
    </p>
  );
}
