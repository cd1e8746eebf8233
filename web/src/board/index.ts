export { artOf, concealed } from "../games";
export { BoardView } from "./BoardView";
export { EditorTools } from "./EditorTools";
export { useMoveKeys } from "./keys";
export { boardAspect } from "./layout";
export { MiniBoard } from "./MiniBoard";
export { MovePad } from "./MovePad";
export { GameIcon } from "./SpriteView";
export { Legend, Stats } from "./Stats";
