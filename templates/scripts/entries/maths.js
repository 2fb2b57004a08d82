import "../maths/typeset.js";
