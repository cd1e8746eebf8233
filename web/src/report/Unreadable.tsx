import type { Report } from "../protocol/report";
import { Names } from "../ui/Names";
import { capitalized, counted } from "../words";

/** Says what a report lacks, and whose it is. */
export function Unreadable({ report: { incomplete, unreadable = [] } }: { report: Report }) {
  if (!incomplete) return null;
  if (unreadable.length === 0) return <p class="notice info">The room's oldest history is not covered here.</p>;
  const reasons = [...new Set(unreadable.map(({ reason }) => reason))];
  return (
    <section class="notice warn stack" aria-label="Unreadable work">
      <strong>Some work could not be read, and is missing from what follows.</strong>
      {reasons.map((reason) => {
        const gaps = unreadable.filter((gap) => gap.reason === reason);
        const names = gaps.flatMap(({ students = [] }) => students);
        if (!gaps[0]?.room) return <p key={reason}>{capitalized(reason)}.</p>;
        return (
          <p key={reason}>
            The work{" "}
            {names.length > 0 ? (
              <>
                of <Names of={names} />
              </>
            ) : (
              `on ${counted(gaps.length, "board")}`
            )}
            . {capitalized(reason)}.
          </p>
        );
      })}
    </section>
  );
}
