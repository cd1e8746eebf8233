import { Resume } from "../parts/Resume";
import { Header, LinkStatus } from "../parts/RoomHeader";
import { useSession } from "../session";
import { DetailsForm, WhoSees } from "./DetailsForm";

/** The one step before a class whose report has names. */
export function ClassDoor() {
  const { code, state, you } = useSession();
  return (
    <div class="room">
      <Header state={state} detail={<LinkStatus />} />
      <main class="card door">
        <h2>Join the class</h2>
        <WhoSees />
        <DetailsForm name={you.student_name} action="Join" />
        <Resume code={code} />
      </main>
    </div>
  );
}
