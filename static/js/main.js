import "./taps.js";
import "./forms.js";
import "./keys.js";
import "./story.js";
