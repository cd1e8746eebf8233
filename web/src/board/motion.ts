export const motionAllowed = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** How long a piece takes over one step. Effects.css waits as long before it shows what the step led to. */
export const STEP_MS = 140;
