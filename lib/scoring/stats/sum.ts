export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** NaN when there are no values. */
export const mean = (values: number[]) => sum(values) / values.length;
