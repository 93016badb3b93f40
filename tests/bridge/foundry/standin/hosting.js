// The stand-in's uploads and windows, which only a module with its own engine uses.

const { world } = parent;
const UPLOADABLE = /\.(csv|json|md|pdf|tsv|txt|xml|ya?ml)$/;

/** The tests' server keeps the worlds' files under a route prefix. */
export const getRoute = (path) => `/prefix/${path}`;

const FilePicker = {
  async createDirectory(_, path) {
    if (world.folders.has(path)) throw new Error(`EEXIST: ${path}`);
    world.folders.add(path);
  },

  /** As in Foundry, a refusal resolves to false. */
  async upload(_, folder, file) {
    if (world.refusesUploads || !world.folders.has(folder) || !UPLOADABLE.test(file.name)) return false;
    const path = `${folder}/${file.name}`;
    await fetch(getRoute(path), { method: "PUT", body: file });
    return { status: "success", path };
  },
};

export const apps = { FilePicker: { implementation: FilePicker } };

export class ApplicationV2 {
  element = null;

  get rendered() {
    return !!this.element;
  }

  async render() {
    const { id, position } = this.constructor.DEFAULT_OPTIONS;
    const drawn = await this._renderHTML();
    this.element ??= document.body.appendChild(Object.assign(document.createElement("div"), { id }));
    this.element.innerHTML = `<section class="window-content" style="width: ${position.width}px; height: ${position.height}px">`;
    this._replaceHTML(drawn, this.element.firstChild);
  }

  bringToFront() {}

  async close() {
    this.element?.remove();
    this.element = null;
  }
}
