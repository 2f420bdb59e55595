/** At most `length` characters, and then an ellipsis. A cut through an emoji leaves no lone surrogate behind. */
export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}
