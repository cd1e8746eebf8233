import "./theme.css";
import { render } from "preact";
import { currentRoute, type Route } from "./routes";

function Page({ route }: { route: Route }) {
  switch (route.page) {
    default:
      return <h1>gridroom</h1>;
  }
}

const root = document.getElementById("app");
if (root) render(<Page route={currentRoute()} />, root);
