// The name that this browser's edits and approvals go under, where several people share one desk.

const KEY = "pipmill-desk:name";

/** Empty, if it is the one that the desk was started with. */
export const chosenName = () => localStorage.getItem(KEY) ?? "";

/** @param {string} name */
export const chooseName = (name) => localStorage.setItem(KEY, name.trim());
