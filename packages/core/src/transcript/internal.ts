export { formatMessage } from "./format.js";
