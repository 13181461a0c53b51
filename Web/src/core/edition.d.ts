/** The build sets this for the app on paper, which leaves out all but restoring from photos and text. */
declare const IS_ON_PAPER: boolean;
