import "./theme.css";
import { render } from "preact";
import { CheckPage } from "./check/CheckPage";
import { HomePage } from "./home/HomePage";
import { LevelPage } from "./home/LevelPage";
import { ProjectorPage } from "./projector/ProjectorPage";
import { RoomPage } from "./room/RoomPage";
import { currentRoute, type Route } from "./routes";
import { ReplayPage } from "./timeline/ReplayPage";

function App({ route }: { route: Route }) {
  switch (route.page) {
    case "home":
      return <HomePage />;
    case "level":
      return <LevelPage />;
    case "check":
      return <CheckPage />;
    case "room":
      return <RoomPage code={route.code} />;
    case "projector":
      return <ProjectorPage code={route.code} />;
    case "replay":
      return <ReplayPage code={route.code} />;
  }
}

const root = document.getElementById("app");
if (root) render(<App route={currentRoute()} />, root);
