/** The oldest browsers that the pages run on, by the names in MDN's compatibility data. */
export const OLDEST = { safari_ios: 15, chrome: 100, firefox: 102 };
