import "./taps.js";
import "./forms.js";
import "./foes.js";
import "./keys.js";
import "./story.js";
