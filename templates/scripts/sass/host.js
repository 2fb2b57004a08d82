// The little of a browser that Dart Sass asks for, which the build's bare V8 lacks.

/** @type {any} */
const scope = globalThis;

scope.URL = class {
  /** @param {string} href */
  constructor(href) {
    this.href = href;
  }

  toString() {
    return this.href;
  }
};
scope.location = new scope.URL("file:///");
scope.document = { currentScript: null, querySelector() {} };
scope.navigator = { userAgent: "" };
