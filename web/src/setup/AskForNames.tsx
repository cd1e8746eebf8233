/** What a room's report says of each student, as the request that makes the room gives it. */
export interface Naming {
  report_names?: boolean;
  student_numbers?: boolean;
}

/** The choice that a teacher has only while making a room. */
export function AskForNames({ value, onChange }: { value: Naming; onChange: (value: Naming) => void }) {
  const { report_names: names = false, student_numbers: numbers = false } = value;
  return (
    <div>
      <label class="check">
        <input type="checkbox" checked={names} onChange={() => onChange(names ? {} : { report_names: true })} />
        Put students' names in the report
      </label>
      {names && (
        <label class="check">
          <input type="checkbox" checked={numbers} onChange={() => onChange({ ...value, student_numbers: !numbers })} />
          Ask for student numbers too
        </label>
      )}
      <p class="muted small">
        {names
          ? `Students type ${numbers ? "both" : "theirs"} as they come in, and only hosts see them.`
          : "Otherwise it has totals only."}{" "}
        This cannot be changed later.
      </p>
    </div>
  );
}
