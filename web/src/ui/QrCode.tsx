import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** Always dark on white, which is what cameras read best. */
export function QrCode({ url }: { url: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(url, { ecc: "M", border: 3 });
    const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: modules.join("") };
  }, [url]);

  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code for ${url}`}>
      <rect width={size} height={size} rx="1.5" fill="#fff" />
      <path d={path} fill="#11191f" shape-rendering="crispEdges" />
    </svg>
  );
}
