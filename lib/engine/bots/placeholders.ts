/** Placeholders are filled in parsed values and in one pass, so nothing in a question is ever read as syntax. */
import type { Json } from "@/lib/scoring/chat";

const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;
const ALONE = /^\{\{\s*([^{}]*?)\s*\}\}$/;

export type Values = Record<string, Json>;

export const asText = (value: Json) => (typeof value === "string" ? value : JSON.stringify(value));

function textsIn(template: Json | undefined): string[] {
  if (typeof template === "string") return [template];
  return template && typeof template === "object" ? Object.values(template).flatMap(textsIn) : [];
}

export function placeholdersIn(template: Json | undefined): string[] {
  return textsIn(template).flatMap((text) => [...text.matchAll(PLACEHOLDER)].map(([, name = ""]) => name));
}

export function fillText(template: string, values: Values, encode = (text: string) => text): string {
  return template.replace(PLACEHOLDER, (_, name: string) => encode(asText(values[name] ?? "")));
}

/** A text that is one placeholder and nothing else takes the value's own type, so `"{{messages}}"` becomes a list. */
export function fillJson(template: Json, values: Values): Json {
  if (typeof template === "string") {
    const name = ALONE.exec(template)?.[1];
    return name ? (values[name] ?? "") : fillText(template, values);
  }
  if (Array.isArray(template)) return template.map((part) => fillJson(part, values));
  if (template === null || typeof template !== "object") return template;
  return Object.fromEntries(Object.entries(template).map(([field, part]) => [field, fillJson(part, values)]));
}
