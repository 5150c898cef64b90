import "./taps.js";
import "./forms.js";
import "./foes.js";
import "./gear.js";
import "./notes.js";
import "./keys.js";
import "./story.js";
import { sendWhatWasKept } from "./outbox.js";

sendWhatWasKept();
