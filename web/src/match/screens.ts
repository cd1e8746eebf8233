import "./match.css";

export { MatchProjector } from "./MatchProjector";
export { MatchRoom } from "./MatchRoom";
