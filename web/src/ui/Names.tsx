import { Fragment } from "preact";

/** A list of names. Each is set apart, so that one written right to left does not reorder the others. */
export function Names({ of }: { of: string[] }) {
  return (
    <>
      {of.map((name, index) => (
        <Fragment key={index}>
          {index > 0 && ", "}
          <bdi>{name}</bdi>
        </Fragment>
      ))}
    </>
  );
}
