import type { ComponentProps } from "react";
import { classes } from "./classes";
import { ScrollRegion } from "./scroll-region";

/** `label` names the table, and the region in which it scrolls on a narrow screen. */
export function Table({ label, className, ...rest }: { label: string } & ComponentProps<"table">) {
  return (
    <ScrollRegion label={label} className="rounded-md border bg-surface">
      <table aria-label={label} className={classes("w-full text-left text-sm", className)} {...rest} />
    </ScrollRegion>
  );
}

export function THead({ className, ...rest }: ComponentProps<"thead">) {
  return <thead className={classes("border-b border-line-strong/60", className)} {...rest} />;
}

export function TBody({ className, ...rest }: ComponentProps<"tbody">) {
  return <tbody className={classes("divide-y [&>tr]:hover:bg-sunken/50", className)} {...rest} />;
}

export function Tr(props: ComponentProps<"tr">) {
  return <tr {...props} />;
}

/** A column's header, or with `scope="row"` a row's. */
export function Th({ numeric, scope = "col", className, ...rest }: { numeric?: boolean } & ComponentProps<"th">) {
  const look = scope === "row" ? "font-medium" : "align-bottom text-xs font-semibold text-muted";
  return <th scope={scope} className={classes("px-3 py-2", look, numeric && "text-right", className)} {...rest} />;
}

export function Td({ numeric, className, ...rest }: { numeric?: boolean } & ComponentProps<"td">) {
  return <td className={classes("px-3 py-2", numeric && "text-right whitespace-nowrap", className)} {...rest} />;
}
