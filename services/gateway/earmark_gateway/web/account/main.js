/** Chooses the screen. Invite and reset links carry their token in the fragment. */

import { Problem, call } from "../api.js";
import { byId, element, fill, textButton } from "../dom.js";
import { showAccount } from "./account.js";
import { showReset, showSignIn, showSignUp } from "./doors.js";

async function show() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [reset, invite] = [link.get("reset"), link.get("invite")];
  if (reset) return showReset(reset);
  if (invite || link.has("sign-up")) return showSignUp(invite ?? "");
  try {
    showAccount(await call("/api/account"));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status === 401) return showSignIn();
    const again = textButton("Try again", show);
    fill(byId("screen"), element("p", { className: "notice error" }, error.message, again));
  }
}

addEventListener("hashchange", show);
// A page that the browser kept for its back button may be of a session that has ended.
addEventListener("pageshow", ({ persisted }) => persisted && show());
show();
