/** How many key sheets the app offers to make, and how many of them it then takes. */
export const USUAL_SPLIT = { needed: 2, total: 3 };
/** With fewer, a key would not be split. The core refuses that. */
export const FEWEST_KEY_SHEETS = 2;
