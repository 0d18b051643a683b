// A canvas that only writes down what it is told.

const ANY_RESULT = { width: 10, data: [], addColorStop() {}, setTransform() {} };

/** Has every method that is asked of it. Each call is added to `this.strokes`, if there is such a list. */
const ANY_METHOD = new Proxy(
  {},
  {
    get(_, name, self) {
      function method(...values) {
        this.strokes?.push([name, this.globalAlpha, ...values.filter((value) => typeof value !== 'object')]);
        return ANY_RESULT;
      }
      return Object.defineProperty(self, name, { value: method, writable: true })[name];
    },
  },
);
const DRAWABLE = Object.create(ANY_METHOD, { strokes: { value: null, writable: true } });

function Shape() {
  return Object.create(DRAWABLE);
}

export function fakeCanvas(clientWidth = 640, clientHeight = 360) {
  const canvas = { clientWidth, clientHeight, getContext: () => ctx };
  const ctx = Object.assign(Shape(), { canvas, globalAlpha: 1 });
  return canvas;
}

function LoadedImage() {
  return { complete: true, naturalWidth: 256 };
}

/** Gives Node the globals that drawing needs. */
export function fakeBrowser() {
  Object.assign(globalThis, {
    devicePixelRatio: 1,
    dispatchEvent: () => true,
    document: { createElement: () => fakeCanvas() },
    Path2D: Shape,
    DOMMatrix: Shape,
    Image: LoadedImage,
  });
}
