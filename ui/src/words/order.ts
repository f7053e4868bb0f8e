/** As a file manager has them: 2 comes before 10. */
export const compareWords = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' }).compare;
