import "./theme.css";
import { render } from "preact";
import { prepareBrowser } from "./compat";
import { drawTranslatably } from "./compat/translation";
import { carryKeyToNewTabs } from "./net/keys";
import { currentRoute, leaveLoginBehind, type Route } from "./net/routes";
import { carryRefusedAlongLinks } from "./net/storage";
import { Entrance } from "./parts/Entrance";
import { RoomPage } from "./room/RoomPage";
import { parentCode } from "./session";
import { onDemand } from "./ui/onDemand";
import { ignoreSecondTaps } from "./ui/taps";

// Only the room, where a scanned code leads, is part of the first load.
const CheckPage = onDemand(async () => (await import("./check/CheckPage")).CheckPage);
const ComparePage = onDemand(async () => (await import("./compare/ComparePage")).ComparePage);
const HomePage = onDemand(async () => (await import("./home/HomePage")).HomePage);
const LessonPage = onDemand(async () => (await import("./authoring/LessonPage")).LessonPage);
const LevelPage = onDemand(async () => (await import("./home/LevelPage")).LevelPage);
const ProjectorPage = onDemand(async () => (await import("./projector/ProjectorPage")).ProjectorPage);
const ReplayPage = onDemand(async () => (await import("./replay/ReplayPage")).ReplayPage);
const ReportPage = onDemand(async () => (await import("./report/ReportPage")).ReportPage);

function App({ route }: { route: Route }) {
  switch (route.page) {
    case "home":
      return <HomePage />;
    case "missing":
      return <HomePage missing />;
    case "level":
      return <LevelPage />;
    case "lesson":
      return <LessonPage />;
    case "compare":
      return <ComparePage />;
    case "check":
      return <CheckPage />;
    case "room":
      return <Entrance code={route.code}>{(room) => <RoomPage room={room} />}</Entrance>;
    case "projector":
      return (
        <Entrance code={route.code} onlyShows>
          {(room) => <ProjectorPage room={room} />}
        </Entrance>
      );
    case "report":
      return <Entrance code={parentCode(route.code)}>{(room) => <ReportPage room={room} />}</Entrance>;
    case "replay":
      return (
        <Entrance code={route.code} onlyShows>
          {(room) => <ReplayPage room={room} />}
        </Entrance>
      );
  }
}

ignoreSecondTaps();
carryRefusedAlongLinks();
carryKeyToNewTabs();
const root = document.getElementById("app");
if (root && !leaveLoginBehind()) {
  const route = currentRoute();
  prepareBrowser().finally(() => drawTranslatably(root, () => render(<App route={route} />, root)));
}
