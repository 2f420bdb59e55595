import type { ReactNode } from "react";
import { classes } from "./classes";

interface ScrollRegionProps {
  label: string;
  className?: string;
  children: ReactNode;
}

export function ScrollRegion({ label, className, children }: ScrollRegionProps) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus.
      tabIndex={0}
      className={classes(
        "scroll-hint relative max-w-full overflow-auto print:max-h-none print:overflow-visible",
        className,
      )}
    >
      {children}
    </section>
  );
}
