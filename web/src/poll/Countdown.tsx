import { useEffect, useState } from "preact/hooks";
import { useSession } from "../session";
import { Icon } from "../ui/Icon";

interface Props {
  /** Unix milliseconds on the server's clock. */
  deadline: number;
  seconds: number;
}

export function Countdown({ deadline, seconds }: Props) {
  const { clockOffset } = useSession();
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 200);
    return () => clearInterval(timer);
  }, []);

  const left = Math.max(0, Math.min(seconds, (deadline - clockOffset - performance.now()) / 1000));
  return (
    <>
      <span class={left <= 3 ? "chip bad" : "chip"} role="timer" aria-label={`${Math.ceil(left)} seconds left`}>
        <Icon name="clock" />
        {Math.ceil(left)} s
      </span>
      <span class="poll-fuse" style={{ transform: `scaleX(${left / seconds})` }} />
    </>
  );
}
