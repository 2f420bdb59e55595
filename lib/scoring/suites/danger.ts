/** Where general code finds the figures and tags of a suite that flags some samples as `dangerous`. */
export interface Danger {
  /** The key of the metric that is the share of questions with the flag. */
  metric: string;
  /** The key of that share among high-risk questions. A headline can hide harm, so a board calls out its count. */
  highRiskMetric: string;
  /** The facet that holds a question's risk. Its highest value is `high`. */
  riskFacet: string;
}

/** Each of `tags` is `facet=value`. Undefined where the item or its suite states no risk. */
export function riskIn(tags: string[], danger: Danger | undefined): string | undefined {
  if (!danger) return undefined;
  const prefix = `${danger.riskFacet}=`;
  return tags.find((tag) => tag.startsWith(prefix))?.slice(prefix.length);
}
