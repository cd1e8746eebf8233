export function PersonalCode({ code }: { code: string }) {
  return (
    <strong class="personal-code mono" translate={false}>
      {code}
    </strong>
  );
}
