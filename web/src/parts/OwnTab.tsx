import { useContext } from "preact/hooks";
import { SessionContext } from "../session";
import { Icon } from "../ui/Icon";

/**
 * A way out of a course page's frame, where a browser may keep nothing past a reload. The
 * token goes along, so it is the same member who arrives. A browser that is already someone else asks first.
 */
export function OwnTab() {
  const token = useContext(SessionContext)?.token;
  if (self === top) return null;
  const label = "Open in its own tab";
  const href = location.pathname + location.search + (token ? `#host=${token}` : "");
  return (
    <a class="btn ghost square" href={href} target="_blank" rel="noopener" aria-label={label} title={label}>
      <Icon name="expand" />
    </a>
  );
}
