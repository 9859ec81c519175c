// Jupyter's widget front end, for a static site. esbuild makes one script and one style sheet of it.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/base/css/index.css";
import "@jupyter-widgets/controls/css/widgets-base.css";

const href = new URL("jupyter.css", import.meta.url);
await new Promise((onload, onerror) =>
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror })),
);

export const jupyter = { base, ManagerBase, modules: { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls } };
