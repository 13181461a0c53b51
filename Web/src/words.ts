/** The app's part of Words/en.properties, as the build has compiled it: a typed function for each sentence. */

export * from "../../.build/words/app.ts";
