import { expect, it } from "vitest";
import { withAdvice } from "@/lib/runs/progress";

it.each(["No credit", "No credit.", "No credit\n"])("%j ends with one full stop before its advice", (message) => {
  expect(withAdvice({ message, advice: "Add some." })).toBe("No credit. Add some.");
});
